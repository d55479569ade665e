package reader

import (
	"errors"
	"fmt"
	"strconv"
	"sync"
	"unicode"
	"unicode/utf8"
)

// ErrBudget is chorus.ErrBudget.
var ErrBudget = errors.New("too few tokens")

const (
	usualBudget = 1_000_000
	// mostAnswerTokens leaves room for a model that reasons first.
	mostAnswerTokens = 8192
)

// A budget holds back, for each request under way, the most that it can cost.
type budget struct {
	limit    int
	progress func(used, expected int)

	mu                              sync.Mutex
	settled                         sync.Cond
	spent, held, requests, expected int
}

func newBudget(limit *int, progress func(used, expected int)) *budget {
	b := &budget{limit: usualBudget, progress: progress}
	if b.settled.L = &b.mu; limit != nil {
		b.limit = *limit
	}
	return b
}

// hold returns the most tokens that a prompt's answer may have. Near the end of the budget it lets one request go at a time.
func (b *budget) hold(prompt, usualAnswer int) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for b.held > 0 && b.limit-b.spent-b.held < prompt+mostAnswerTokens {
		b.settled.Wait()
	}
	answer := min(b.limit-b.spent-b.held-prompt, mostAnswerTokens)
	if answer < usualAnswer {
		return 0, fmt.Errorf("%w: the budget of %s ended before the language model had read all that it must, and no partial count is given", ErrBudget, figure(b.limit))
	}
	b.held += prompt + answer
	return answer, nil
}

func (b *budget) settle(held, spent int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.held -= held; spent > 0 {
		b.spent, b.requests = b.spent+spent, b.requests+1
	}
	if b.settled.Broadcast(); b.progress != nil {
		b.progress(b.spent, max(b.spent, b.expected))
	}
}

// expect notes the tokens of the next step, and reports whether the budget has them.
func (b *budget) expect(tokens int) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.expected = b.spent + tokens
	return b.expected <= b.limit
}

func (b *budget) used() (tokens, requests int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.spent, b.requests
}

// tokensIn estimates what tokenizers make of a text: about four letters to a token, and a token for a digit, a mark or a Chinese character.
func tokensIn(text string) int {
	const eastAsian = 0x2e80
	quarters := 0
	for _, r := range text {
		switch {
		case r == ' ' || r < utf8.RuneSelf && unicode.IsLetter(r):
			quarters++
		case r < eastAsian && !unicode.IsDigit(r):
			quarters += 2
		default:
			quarters += 4
		}
	}
	return (quarters + 3) / 4
}

// figure writes 12,345.
func figure(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", figure(n/1000), n%1000)
}

// roughly rounds an estimate up to two figures.
func roughly(n int) string {
	unit := 1
	for n/unit >= 100 {
		unit *= 10
	}
	return figure((n + unit - 1) / unit * unit)
}
