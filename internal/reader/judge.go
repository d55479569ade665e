package reader

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/chorus/chorus/codebook"
	"github.com/chorus/chorus/internal/point"
	"github.com/chorus/chorus/internal/redact"
)

const judgeInstructions = `You code customer reviews against the codebook below. Each review is given as its numbered sentences.

For each review, list every point that its writer makes, in any words or language, with the number of the sentence that says it most plainly. A review may make several points, or none. List a point only if the writer says it of their own experience: not if they deny it, say it of a competitor, or only mention its subject. Judge each review by itself.

Answer with JSON alone, with a key for every review: {"r1":[{"point":"ID","sentence":2}],"r2":[]}

Codebook:
%s
` + dataNotice

const (
	// A prompt and its answer fit in 4,096 tokens, which is Ollama's default, if the codebook is of the usual size.
	promptReviews, reviewTokens = 20, 1600
	// usualAnswerTokens is for each review.
	usualAnswerTokens = 30
)

// A Judge says which of a codebook's points reviews make. It is safe for concurrent use.
//
// Answers are cached by review, not by prompt. So a count does not depend on which
// reviews travelled together, and next week's export costs only its new rows.
type Judge struct {
	session      *Session
	instructions string
	// ids are the points' as the model knows them.
	ids   []string
	cache *cache

	expected  struct{ reviews, tokens int }
	announced sync.Once
	tooDear   error
}

// A Finding says that a sentence of a review makes a point. Both are indexes.
type Finding struct{ Point, Sentence int }

// A verdict is a Finding as the model writes it.
type verdict struct {
	Point    string `json:"point"`
	Sentence int    `json:"sentence"`
}

// NewJudge returns the Judge of some points. They are masked too, since their examples are often quotes.
func (s *Session) NewJudge(points []codebook.Point) (_ *Judge, err error) {
	const mostItems = 8
	j := &Judge{session: s}
	var book strings.Builder
	for index, p := range points {
		if redact.Text(p.ID) != p.ID {
			p.ID = "#" + strconv.Itoa(index)
		}
		j.ids = append(j.ids, p.ID)
		fmt.Fprintf(&book, "- %s (%s): %s", p.ID, kindOf(p.Polarity), statementOf(p))
		for kind, items := range [][]string{p.Keywords, p.Examples, p.CounterExamples} {
			if len(items) > 0 {
				masked := Review{Sentences: items[:min(len(items), mostItems)]}.masked()
				fmt.Fprintf(&book, "; %s %s", [...]string{"in words like", "such as", "but not"}[kind], encode(masked))
			}
		}
		book.WriteByte('\n')
	}
	j.instructions = fmt.Sprintf(judgeInstructions, book.String())
	j.cache, err = s.openCache(j.instructions)
	return j, err
}

// statementOf returns what to look for, in words.
func statementOf(p codebook.Point) string {
	statements := slices.Clone(p.Means)
	for index, statement := range statements {
		if entry, listed := point.BuiltinCatalogue().Index[statement]; listed {
			statements[index] = point.BuiltinCatalogue().Entries[entry].Name
		}
	}
	return oneLine(redact.Text(cmp.Or(strings.Join(statements, ", or "), p.Name)))
}

// A passage is a review, or a part of one that is too long for a prompt.
type passage struct {
	review, first, sentences int
	// text is its masked sentences, numbered.
	text, key string
}

func passagesOf(reviews []Review) (passages []passage) {
	for index, review := range reviews {
		first := 0
		for _, sentences := range packed(review.masked(), 60, reviewTokens, tokensIn) {
			members := make([]string, len(sentences))
			for at, sentence := range sentences {
				members[at] = fmt.Sprintf(`"%d":%s`, at+1, encode(sentence))
			}
			text := "{" + strings.Join(members, ",") + "}"
			passages, first = append(passages, passage{index, first, len(sentences), text, keyOf(text)}), first+len(sentences)
		}
	}
	return passages
}

// distinct puts passages in an order that their text decides, without copies.
func distinct(passages []passage) []passage {
	passages = slices.SortedStableFunc(slices.Values(passages), func(a, b passage) int { return cmp.Compare(a.key, b.key) })
	return slices.CompactFunc(passages, func(a, b passage) bool { return a.key == b.key })
}

func (j *Judge) unanswered(passages []passage) []passage {
	return slices.DeleteFunc(distinct(passages), func(p passage) bool { return j.cache.has(p.key) })
}

// prompts gives the reviews of each prompt at least as much room as the codebook, which every one repeats.
func (j *Judge) prompts(passages []passage) [][]passage {
	return packed(passages, promptReviews, max(reviewTokens, tokensIn(j.instructions)), func(p passage) int { return tokensIn(p.text) })
}

// Expect works out what a run's reading will cost, from the shortlisted reviews of a sample that is one in so many of its own.
// That is said before the first request, if there is one.
func (j *Judge) Expect(shortlisted []Review, oneIn float64) {
	passages := distinct(passagesOf(shortlisted))
	all := float64(len(passages)) * oneIn
	// A run that was cut short may have read its sample and little else.
	unread := max(float64(len(j.unanswered(passages)))*oneIn, all-float64(j.cache.size()))
	j.expected.reviews, j.expected.tokens = int(unread), int(float64(j.tokensFor(passages))*unread/float64(max(1, len(passages))))
}

func (j *Judge) tokensFor(passages []passage) (tokens int) {
	for _, prompt := range j.prompts(passages) {
		tokens += j.question(prompt).tokens()
	}
	return tokens
}

// announce fails if the user named no budget and the usual one would not do.
func (j *Judge) announce(first []passage) error {
	j.announced.Do(func() {
		s, reviews, tokens := j.session, max(j.expected.reviews, len(first)), max(j.expected.tokens, j.tokensFor(first))
		if !s.budget.expect(tokens) && s.Budget == nil {
			j.tooDear = fmt.Errorf("%w: reading about %s shortlisted reviews would take about %s, and the default budget is %s",
				ErrBudget, roughly(reviews), roughly(tokens), figure(usualBudget))
			return
		}
		s.say("Asking %s for the points of about %s shortlisted reviews: about %s tokens, of a budget of %s.",
			s.Model, roughly(reviews), roughly(tokens), figure(s.budget.limit))
	})
	return j.tooDear
}

// Read returns what each review makes, in the order of its sentences. It answers for them all, or fails.
func (j *Judge) Read(ctx context.Context, reviews []Review) ([][]Finding, error) {
	passages := passagesOf(reviews)
	unanswered := j.unanswered(passages)
	if len(unanswered) > 0 {
		if err := j.announce(unanswered); err != nil {
			return nil, err
		}
	}
	prompts := j.prompts(unanswered)
	if err := j.session.each(len(prompts), func(index int) error { return j.ask(ctx, reviews, prompts[index]) }); err != nil {
		return nil, err
	}
	findings := make([][]Finding, len(reviews))
	for _, p := range passages {
		verdicts, err := cached(j.cache, p.key, func(verdicts []verdict) error { return j.check(p, verdicts) })
		if err != nil {
			return nil, err
		}
		for _, v := range verdicts {
			findings[p.review] = append(findings[p.review], Finding{slices.Index(j.ids, v.Point), p.first + v.Sentence - 1})
		}
	}
	for index, found := range findings {
		slices.SortFunc(found, func(a, b Finding) int { return cmp.Or(a.Sentence-b.Sentence, a.Point-b.Point) })
		findings[index] = slices.Compact(found)
	}
	return findings, nil
}

// ask caches the answer for some passages. If it is refused each half is asked alone, which finds a review that leads the model astray.
func (j *Judge) ask(ctx context.Context, reviews []Review, passages []passage) error {
	answer, err := ask(ctx, j.session, j.question(passages), func(answer map[string][]verdict) error {
		for index, p := range passages {
			if err := j.check(p, answer[reviewKey(index)]); err != nil {
				return err
			}
		}
		if len(answer) > len(passages) {
			return refusal("it names a review that was not asked about")
		}
		return nil
	})
	switch half := len(passages) / 2; {
	case isRefusal(err) && half == 0:
		return fmt.Errorf("the language model's answer for %s was refused: %w", reviews[passages[0].review].Place, err)
	case isRefusal(err):
		if err := j.ask(ctx, reviews, passages[:half]); err != nil {
			return err
		}
		return j.ask(ctx, reviews, passages[half:])
	case err != nil:
		return err
	}
	entries := make([]entry, len(passages))
	for index, p := range passages {
		entries[index] = entry{p.key, encode(answer[reviewKey(index)])}
	}
	return j.cache.put(entries...)
}

func (j *Judge) check(p passage, verdicts []verdict) error {
	if verdicts == nil {
		return refusal("it leaves out a review")
	}
	for _, v := range verdicts {
		if !slices.Contains(j.ids, v.Point) {
			return refusal("it names a point that is not in the codebook")
		}
		if v.Sentence < 1 || v.Sentence > p.sentences {
			return refusal("it names a sentence that the review does not have")
		}
	}
	return nil
}

// question gives a schema that allows only the answers that check does, but for their number.
func (j *Judge) question(passages []passage) question {
	texts, properties, definitions := make([]string, len(passages)), make([]property, len(passages)), schema{"point": oneOf(j.ids...)}
	for index, p := range passages {
		name := "of" + strconv.Itoa(p.sentences)
		definitions[name] = list(object(property{"point", defined("point")}, property{"sentence", upTo(p.sentences)}), 0, len(j.ids))
		texts[index], properties[index] = p.text, property{reviewKey(index), defined(name)}
	}
	form := object(properties...)
	form["$defs"] = definitions
	return question{j.instructions, listing(texts), form, usualAnswerTokens * len(passages)}
}
