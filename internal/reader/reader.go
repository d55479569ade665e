// Package reader puts a language model's reading in place of the built-in one's.
//
// A [Session] lasts for a run. It has the model write a codebook (codebook.go), say which
// points reviews make (judge.go), and word a summary (write.go). Each of those masks
// what it sends, looks in the cache first, pays from the budget, and takes an answer
// only if it keeps to what was asked. The model counts nothing.
package reader

import (
	"cmp"
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/chorus/chorus/internal/redact"
)

// Config is chorus.Reader, which describes its fields.
type Config struct {
	Model    string
	Ask      func(context.Context, Prompt) (answer string, tokens int, err error)
	Budget   *int
	Cache    string
	Requests int
	Notify   func(string)
	Progress func(used, expected int)
}

// A Prompt is chorus.Prompt.
type Prompt struct {
	Instructions, Data string
	Schema             jsontext.Value
	MaxTokens          int
}

// A Review is what the model may be shown of a document, before it is masked.
type Review struct {
	Sentences []string
	Private   []string
	// Place names it in an error, and is not sent.
	Place string
}

// masked cuts a sentence that is far longer than any in prose, so that it fits in a prompt.
func (r Review) masked() []string {
	sentences := make([]string, len(r.Sentences))
	for index, sentence := range r.Sentences {
		sentences[index] = fmt.Sprintf("%.1500s", redact.Text(sentence, r.Private...))
	}
	return sentences
}

// A Session is one run's use of a model. It is safe for concurrent use.
type Session struct {
	Config
	budget *budget
	slots  chan struct{}
	// summaries is opened by the first Write.
	summaries func() (*cache, error)
	writing   sync.Once
}

// Start returns a Session. It sends nothing.
func Start(config Config) *Session {
	const usualRequests = 4
	s := &Session{Config: config, budget: newBudget(config.Budget, config.Progress), slots: make(chan struct{}, cmp.Or(config.Requests, usualRequests))}
	s.summaries = sync.OnceValues(func() (*cache, error) { return s.openCache(writeInstructions) })
	return s
}

// End says what was used.
func (s *Session) End() {
	if tokens, requests := s.budget.used(); requests > 0 {
		s.say("The language model used %s tokens (requests: %s).", figure(tokens), figure(requests))
	} else {
		s.say("The language model used no tokens.")
	}
}

func (s *Session) say(format string, args ...any) {
	if s.Notify != nil {
		s.Notify(fmt.Sprintf(format, args...))
	}
}

// A question is a prompt, with what is expected of its answer.
type question struct {
	instructions, data string
	schema             schema
	answerTokens       int
}

func (q question) tokens() int { return tokensIn(q.instructions) + tokensIn(q.data) + q.answerTokens }

// A refusal is what is wrong with an answer. It never repeats the answer, which a review may have dictated.
type refusal string

func (r refusal) Error() string { return string(r) }

func isRefusal(err error) bool { return errors.As(err, new(refusal)) }

// ask pays for an answer, and returns it if it is JSON of T's form and passes check.
func ask[T any](ctx context.Context, s *Session, q question, check func(T) error) (answer T, err error) {
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
	case <-ctx.Done():
		return answer, ctx.Err()
	}
	prompt := Prompt{Instructions: q.instructions, Data: q.data, Schema: encode(q.schema)}
	// Some servers charge for the schema.
	sent := tokensIn(q.instructions) + tokensIn(q.data)
	promptTokens := sent + tokensIn(string(prompt.Schema))
	if prompt.MaxTokens, err = s.budget.hold(promptTokens, q.answerTokens); err != nil {
		return answer, err
	}
	text, tokens, err := s.Ask(ctx, prompt)
	if err == nil && tokens <= 0 {
		tokens = sent + tokensIn(text)
	}
	if s.budget.settle(promptTokens+prompt.MaxTokens, tokens); err != nil {
		return answer, err
	}
	if json.Unmarshal([]byte(unwrapped(text)), &answer, json.RejectUnknownMembers(true)) != nil {
		return answer, refusal("it is not the JSON that was asked for")
	}
	return answer, check(answer)
}

// unwrapped drops the thoughts and the code fence that a model may put around its answer where the server ignores the schema.
func unwrapped(text string) string {
	if text = strings.TrimSpace(text); strings.HasPrefix(text, "<think>") {
		_, text, _ = strings.Cut(text, "</think>")
	}
	return strings.TrimPrefix(strings.Trim(strings.TrimSpace(text), "`"), "json")
}

// recall is ask for a question whose answer is cached whole. It asks twice before it gives up.
func recall[T any](ctx context.Context, s *Session, c *cache, q question, check func(T) error) (answer T, err error) {
	key := keyOf(q.data)
	if !c.has(key) {
		if answer, err = ask(ctx, s, q, check); isRefusal(err) {
			q.instructions += fmt.Sprintf("\n\nAn earlier answer was refused: %s.", err)
			answer, err = ask(ctx, s, q, check)
		}
		if isRefusal(err) {
			err = fmt.Errorf("the language model's answer was refused twice: %w", err)
		}
		if err == nil {
			err = c.put(entry{key, encode(answer)})
		}
		if err != nil {
			return answer, err
		}
	}
	return cached(c, key, check)
}

// each calls work for each of n requests. After an error it starts no more, but those under way end, since they are paid for.
func (s *Session) each(n int, work func(index int) error) error {
	var requests errgroup.Group
	var failed atomic.Bool
	requests.SetLimit(cap(s.slots))
	for index := range n {
		requests.Go(func() (err error) {
			if !failed.Load() {
				if err = work(index); err != nil {
					failed.Store(true)
				}
			}
			return err
		})
	}
	return requests.Wait()
}
