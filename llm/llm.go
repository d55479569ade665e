// Package llm is a [chorus.LanguageModel] for the OpenAI-compatible chat API, which
// Ollama, llama.cpp and vLLM serve too. It reads no address or key from the environment.
//
// It is built on sashabaranov/go-openai, which adds 0.3 MB to a program, 0.1 ms to its
// start and under a second to its build. openai/openai-go/v3 adds 17 MB, 1 to 2 ms and 70 seconds.
package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"

	"github.com/sashabaranov/go-openai"

	"github.com/chorus/chorus"
)

// Options say which model to ask.
type Options struct {
	// URL is the API's base, such as http://localhost:11434/v1. With no path, it gets /v1.
	URL string
	// Model may be left out if the server has only one.
	Model string
	// Key goes to URL alone, and is in no error.
	Key string
}

// A Client asks one model. It is safe for concurrent use.
type Client struct {
	api              *openai.Client
	base, model, key string
	// These are set once the server has refused the usual form of a request.
	reasons, schemaless atomic.Bool
	mostTokens          atomic.Int64
}

// Open returns a Client. It calls the server only to learn a Model that is not named.
func Open(ctx context.Context, opts Options) (*Client, error) {
	base, err := baseOf(opts.URL)
	if err != nil {
		return nil, err
	}
	c := &Client{base: base, model: opts.Model, key: strings.TrimSpace(opts.Key)}
	config := openai.DefaultConfig(c.key)
	config.BaseURL, config.HTTPClient = base, newHTTPClient()
	if c.api = openai.NewClientWithConfig(config); c.model == "" {
		if c.model, err = c.onlyModel(ctx); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// baseOf never repeats a faulty address, which may hold a secret.
func baseOf(address string) (string, error) {
	u, err := url.Parse(strings.TrimSpace(address))
	switch {
	case err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https":
		return "", &chorus.OptionError{Option: "llm", Problem: "must be a URL such as http://localhost:11434/v1"}
	case u.User != nil || u.RawQuery != "" || u.Fragment != "":
		return "", &chorus.OptionError{Option: "llm", Problem: "must be a URL with no password, ? or #; the key is given apart"}
	}
	path := strings.TrimSuffix(strings.TrimRight(u.EscapedPath(), "/"), "/chat/completions")
	return u.Scheme + "://" + u.Host + cmp.Or(path, "/v1"), nil
}

func (c *Client) onlyModel(ctx context.Context) (string, error) {
	const mostNamed = 10
	list, err := c.api.ListModels(ctx)
	if err != nil {
		return "", c.explain(ctx, err)
	}
	if len(list.Models) == 1 {
		return list.Models[0].ID, nil
	}
	lines := []string{fmt.Sprintf("is needed, since the server has %d models", len(list.Models))}
	for _, model := range list.Models[:min(len(list.Models), mostNamed)] {
		lines = append(lines, model.ID)
	}
	return "", &chorus.OptionError{Option: "llm_model", Problem: strings.Join(lines, "\n  ")}
}

// Name implements [chorus.LanguageModel].
func (c *Client) Name() string { return c.model + " at " + c.base }

// Answer implements [chorus.LanguageModel]. Servers differ in the parameters that they take, so it gives up those that are refused.
func (c *Client) Answer(ctx context.Context, prompt chorus.Prompt) (chorus.Answer, error) {
	const leastRoom = 1024
	for {
		if most := int(c.mostTokens.Load()); most > 0 {
			prompt.MaxTokens = min(prompt.MaxTokens, most)
		}
		request := c.request(prompt)
		response, err := c.api.CreateChatCompletion(ctx, request)
		switch {
		case err == nil && len(response.Choices) == 0:
			return chorus.Answer{}, fmt.Errorf("%s sent no answer: is it an OpenAI-compatible API?", c.base)
		case err == nil:
			return chorus.Answer{Text: response.Choices[0].Message.Content, Tokens: response.Usage.TotalTokens}, nil
		case request.Temperature > 0 && (errors.Is(err, openai.ErrReasoningModelMaxTokensDeprecated) || refuses(err, "Unsupported parameter", "temperature")):
			c.reasons.Store(true)
		case request.ResponseFormat != nil && refuses(err, "response_format", "json_schema"):
			c.schemaless.Store(true)
		case prompt.MaxTokens >= 2*leastRoom && refuses(err, "max_tokens", "max_completion_tokens", "context length"):
			c.mostTokens.Store(int64(prompt.MaxTokens / 2))
		default:
			return chorus.Answer{}, c.explain(ctx, err)
		}
	}
}

func (c *Client) request(prompt chorus.Prompt) openai.ChatCompletionRequest {
	request := openai.ChatCompletionRequest{Model: c.model, Messages: []openai.ChatCompletionMessage{
		{Role: openai.ChatMessageRoleSystem, Content: prompt.Instructions},
		{Role: openai.ChatMessageRoleUser, Content: prompt.Data},
	}}
	// OpenAI's reasoning models take neither max_tokens nor a temperature, and Ollama knows only max_tokens.
	if c.reasons.Load() {
		request.MaxCompletionTokens = prompt.MaxTokens
	} else {
		request.MaxTokens, request.Temperature = prompt.MaxTokens, nearlyZero //nolint:staticcheck // for Ollama
	}
	if prompt.Schema != nil && !c.schemaless.Load() {
		request.ResponseFormat = &openai.ChatCompletionResponseFormat{
			Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
			JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: "answer", Schema: prompt.Schema, Strict: true},
		}
	}
	return request
}

// nearlyZero stands for a temperature of 0, which the library would leave out. Dividing by it does not overflow.
const nearlyZero = 0.01

// refuses reports a request that was turned down over one of some parameters.
func refuses(err error, parameters ...string) bool {
	status, message := refusalOf(err)
	for _, parameter := range parameters {
		if (status == http.StatusBadRequest || status == http.StatusUnprocessableEntity) && strings.Contains(message, parameter) {
			return true
		}
	}
	return false
}

// refusalOf returns the server's status and words, or 0 if it gave none.
func refusalOf(err error) (status int, message string) {
	if refusal, found := errors.AsType[*openai.RequestError](err); found {
		return refusal.HTTPStatusCode, string(refusal.Body)
	}
	if refusal, found := errors.AsType[*openai.APIError](err); found {
		return refusal.HTTPStatusCode, refusal.Message
	}
	return 0, err.Error()
}

// explain does not wrap err, since a server may repeat the key in it.
func (c *Client) explain(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if failure, found := errors.AsType[*url.Error](err); found {
		err = failure.Err
	}
	status, message := refusalOf(err)
	if c.key != "" {
		message = strings.ReplaceAll(message, c.key, "[key]")
	}
	message = fmt.Sprintf("%.300s", strings.Join(strings.Fields(message), " "))
	switch status {
	case 0:
		return fmt.Errorf("no answer from the language model at %s: %s", c.base, message)
	case http.StatusUnauthorized, http.StatusForbidden:
		return fmt.Errorf("%s answered %d: %s (%w)", c.base, status, message, ErrKey)
	}
	return fmt.Errorf("%s answered %d: %s", c.base, status, message)
}

// ErrKey is matched by the error of a request that the server did not allow.
var ErrKey = errors.New("check the key")
