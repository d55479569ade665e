package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/llm"
)

const llmKeyVariable = "CHORUS_LLM_KEY"

// llmFlags are no part of chorus.Options, so nothing but the command line can name a server.
type llmFlags struct {
	LLM         string `name:"llm" group:"Language model" placeholder:"URL" help:"Send masked reviews to this OpenAI-compatible API, such as http://localhost:11434/v1, to have their points read. A key goes in CHORUS_LLM_KEY."`
	LLMModel    string `name:"llm-model" group:"Language model" placeholder:"NAME" help:"The model to ask, if the server has several."`
	LLMBudget   *int   `name:"llm-budget" group:"Language model" placeholder:"TOKENS" help:"The token limit for a run (default 1000000); 0 uses only cached answers."`
	LLMRequests int    `name:"llm-requests" group:"Language model" placeholder:"N" help:"Concurrent requests (default 4)."`
	LLMCache    string `name:"llm-cache" group:"Language model" placeholder:"FOLDER" help:"Where answers are cached (default: chorus/llm in your cache folder)."`
}

// reader returns nil without --llm.
func (f *llmFlags) reader(ctx context.Context, std streams, quiet bool, bar *progress) (*chorus.Reader, error) {
	if f.LLM == "" {
		if *f != (llmFlags{}) {
			return nil, usageError{errors.New("the other --llm flags need --llm URL")}
		}
		return nil, nil
	}
	userCache, err := os.UserCacheDir()
	if err != nil && f.LLMCache == "" {
		return nil, fmt.Errorf("name a folder with --llm-cache: %w", err)
	}
	model, err := llm.Open(ctx, llm.Options{URL: f.LLM, Model: f.LLMModel, Key: os.Getenv(llmKeyVariable)})
	if err != nil {
		return nil, err
	}
	asked := bar.stage("Asking the model")
	return &chorus.Reader{
		Model: model, Budget: f.LLMBudget, Requests: f.LLMRequests, Cache: cmp.Or(f.LLMCache, filepath.Join(userCache, "chorus", "llm")),
		Notify:   func(message string) { bar.clear(); std.say(quiet, message) },
		Progress: func(used, expected int) { asked(int64(used), int64(expected)) },
	}, nil
}

// withLLMAdvice adds to a language model's error what the command line can do about it.
func withLLMAdvice(err error) error {
	switch {
	case errors.Is(err, chorus.ErrBudget):
		return fmt.Errorf("%w.\nThe answers so far are kept. Run it again with a larger --llm-budget, or on fewer rows with --where or --since", err)
	case errors.Is(err, llm.ErrKey):
		return fmt.Errorf("%w, which is read from %s", err, llmKeyVariable)
	}
	return err
}
