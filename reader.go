package chorus

import (
	"context"
	"encoding/json"

	"github.com/chorus/chorus/codebook"
	"github.com/chorus/chorus/internal/engine"
	"github.com/chorus/chorus/internal/option"
	"github.com/chorus/chorus/internal/reader"
)

// A Reader has a language model write a run's codebook if it is given none, say
// which points each shortlisted document makes, and write for the method hybrid.
// Contacts, and a document's Author and Private values, are masked before the model sees them.
type Reader struct {
	Model LanguageModel
	// Budget is the most tokens that one run may use. A run that needs more fails with [ErrBudget].
	// If it is nil, a run does not start to read unless it expects to fit in a million.
	Budget *int
	// Cache is the folder that keeps answers, so that a later run pays nothing for them
	// and gives the same counts. Without one they last for a run.
	Cache string
	// Requests is how many may be under way at once; 0 means 4.
	Requests int
	// Notify, if set, is told in a sentence what each step will cost, and at the end what was used.
	Notify func(message string)
	// Progress, if set, is told the tokens used and expected. Calls do not overlap.
	Progress func(used, expected int)
}

// ErrBudget is matched by the error of a run whose [Reader] has too few tokens. What it did emit is counted in full.
var ErrBudget = reader.ErrBudget

// A LanguageModel answers prompts, and is safe for concurrent use. Package llm has one for the OpenAI-compatible API.
type LanguageModel interface {
	// Name keeps the model's answers apart from others' in the cache, and is shown in messages.
	Name() string
	Answer(ctx context.Context, prompt Prompt) (Answer, error)
}

// A Prompt is one request to a [LanguageModel].
type Prompt struct {
	// Instructions are chorus's own, and Data is what customers wrote.
	Instructions, Data string
	// Schema is the JSON Schema of the answer.
	Schema json.RawMessage
	// MaxTokens bounds the answer.
	MaxTokens int
}

// An Answer is what a [LanguageModel] wrote.
type Answer struct {
	Text string
	// Tokens counts those of the prompt and the answer. If it is 0, chorus estimates them.
	Tokens int
}

func (r *Reader) check(c *option.Checker) {
	const mostRequests = 256
	if r != nil {
		c.Require(r.Model != nil, "llm", "needs a Model")
		c.Require(r.Budget == nil || *r.Budget >= 0, "llm_budget", "must be 0 or more")
		c.Require(0 <= r.Requests && r.Requests <= mostRequests, "llm_requests", "must be between 1 and %d", mostRequests)
	}
}

func (r *Reader) forEngine(book *codebook.Book) *engine.Reader {
	if r == nil {
		return nil
	}
	ask := func(ctx context.Context, prompt reader.Prompt) (string, int, error) {
		answer, err := r.Model.Answer(ctx, Prompt(prompt))
		return answer.Text, answer.Tokens, err
	}
	config := reader.Config{Model: r.Model.Name(), Ask: ask, Budget: r.Budget, Cache: r.Cache, Requests: r.Requests, Notify: r.Notify, Progress: r.Progress}
	return &engine.Reader{Config: config, Book: book}
}
