package reader

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/chorus/chorus/codebook"
)

const draftInstructions = `You are drafting a codebook for customer reviews. List the points that these reviews make: up to 14 complaints and 4 praises, the commonest first.

A point is one specific statement that a business could act on, such as "The battery runs out quickly" or "Refunds take weeks". A bare subject ("Battery") or a verdict ("Terrible service", "Would not recommend") is no point. Keep a report of injury, fire or fraud, however rare.

Give each point a name of up to ten words, in English; an example, which is a few words quoted from one review; and the reviews that make it.

Answer with JSON alone: {"points":[{"name":"...","kind":"complaint","example":"...","reviews":["r1","r7"]}]}
The kind is "complaint" or "praise".

` + dataNotice

const tidyInstructions = `You are tidying a codebook for customer reviews. Each numbered draft point was found in one batch of reviews, and has its kind, the number of reviews that make it, and its name.

Merge the drafts that say the same thing into one point, and keep apart those that a business would act on differently. Drop what a known point already says, bare verdicts, and a point that only one review makes, unless it reports injury, fire or fraud. Keep up to 24 complaints and 6 praises, the commonest first.

Give each point the numbers of its drafts, which must be of one kind; a name of up to ten words that is a plain statement; and an id of up to three lower-case words joined by hyphens.

Answer with JSON alone: {"points":[{"drafts":[1,19],"name":"...","id":"..."}]}

` + dataNotice

const (
	// The sample is read in up to draftPrompts, with the start of each review.
	draftPrompts, draftTokens, draftReviews, startTokens = 8, 2600, 60, 400
	mostDrafts, mostPoints                               = 18, 30
	draftAnswerTokens, tidyAnswerTokens                  = 700, 900
	longestName, longestExample                          = 100, 160
	idPattern                                            = `^[a-z0-9]{1,20}(-[a-z0-9]{1,20}){0,3}$`
)

// A Sample is a run's reviews in a random order.
type Sample struct {
	Unhappy, Others []Review
	// OneIn is how many the run has for each, or 0 if it will not go on to read them.
	OneIn float64
}

// mostToRead is about what a Judge would use if the run's every review were shortlisted.
func (s Sample) mostToRead() int {
	const withCodebook = 2
	tokens := 0
	for _, p := range passagesOf(slices.Concat(s.Unhappy, s.Others)) {
		tokens += withCodebook*tokensIn(p.text) + usualAnswerTokens
	}
	return int(float64(tokens) * s.OneIn)
}

const complaint, praise = "complaint", "praise"

func kindOf(side codebook.Polarity) string {
	if side == codebook.Positive {
		return praise
	}
	return complaint
}

// A draft is a point that the model found in one part of the sample.
type draft struct {
	Name    string   `json:"name"`
	Kind    string   `json:"kind"`
	Example string   `json:"example"`
	Reviews []string `json:"reviews"`
}

// A merger is a point that the model made of some drafts.
type merger struct {
	Drafts []int  `json:"drafts"`
	Name   string `json:"name"`
	ID     string `json:"id"`
}

type pointList[T any] struct {
	Points []T `json:"points"`
}

// Codebook has the model draft points from the first of some reviews, a few at a time, and then tidy the drafts into one list.
// The unhappy reviews get up to three quarters of the room, since a well-liked product has few. The book leaves out what is known, and may have no points.
func (s *Session) Codebook(ctx context.Context, from Sample, known []codebook.Point) (*codebook.Book, error) {
	c, err := s.openCache(draftInstructions + tidyInstructions)
	if err != nil {
		return nil, err
	}
	parts := [2][][]string{draftParts(from.Unhappy), draftParts(from.Others)}
	first := min(len(parts[0]), max(draftPrompts*3/4, draftPrompts-len(parts[1])))
	sample := slices.Concat(parts[0][:first], parts[1][:min(len(parts[1]), draftPrompts-first)])
	questions, reviews, tokens := make([]question, len(sample)), 0, 0
	for index, part := range sample {
		if questions[index], reviews = draftQuestion(part), reviews+len(part); !c.has(keyOf(questions[index].data)) {
			tokens += questions[index].tokens() + draftAnswerTokens/2 // which the tidying reads
		}
	}
	if tokens > 0 {
		tokens += tokensIn(tidyInstructions) + tidyAnswerTokens
		s.budget.expect(tokens)
		s.say("Asking %s to write a codebook from %s reviews: about %s tokens, of a budget of %s.", s.Model, figure(reviews), roughly(tokens), figure(s.budget.limit))
		if most := from.mostToRead(); most > 0 {
			s.say("Reading the reviews for its points will then take up to about %s.", roughly(most))
		}
	}
	drafts := make([][]draft, len(sample))
	err = s.each(len(sample), func(index int) error {
		answer, err := recall(ctx, s, c, questions[index], func(answer pointList[draft]) error { return checkDrafts(answer.Points, len(sample[index])) })
		drafts[index] = answer.Points
		return err
	})
	if err != nil {
		return nil, err
	}
	return s.tidy(ctx, c, slices.Concat(drafts...), known)
}

// draftParts returns the starts of the first reviews, as JSON strings, a prompt at a time.
func draftParts(reviews []Review) [][]string {
	var starts []string
	for _, review := range reviews[:min(len(reviews), draftPrompts*draftReviews)] {
		review.Sentences = review.Sentences[:min(len(review.Sentences), startTokens)]
		if runs := packed(review.masked(), startTokens, startTokens, tokensIn); len(runs) > 0 {
			starts = append(starts, string(encode(strings.Join(runs[0], " "))))
		}
	}
	return packed(starts, draftReviews, draftTokens, tokensIn)
}

func reviewKeys(reviews int) []string {
	keys := make([]string, reviews)
	for index := range keys {
		keys[index] = reviewKey(index)
	}
	return keys
}

func draftQuestion(reviews []string) question {
	point := object(property{"name", phrase(longestName)}, property{"kind", oneOf(complaint, praise)},
		property{"example", phrase(longestExample)}, property{"reviews", list(oneOf(reviewKeys(len(reviews))...), 1, len(reviews))})
	return question{draftInstructions, listing(reviews), object(property{"points", list(point, 0, mostDrafts)}), draftAnswerTokens}
}

func isPhrase(text string, longest int) bool {
	return codebook.IDOf(text) != "" && utf8.RuneCountInString(text) <= longest
}

func checkDrafts(drafts []draft, reviews int) error {
	if drafts == nil || len(drafts) > 2*mostDrafts {
		return refusal("it has no list of points, or too long a one")
	}
	keys := reviewKeys(reviews)
	for _, d := range drafts {
		if !isPhrase(d.Name, longestName) || utf8.RuneCountInString(d.Example) > 2*longestExample || d.Kind != complaint && d.Kind != praise {
			return refusal("a point lacks a short name or a kind, or has a long example")
		}
		if len(d.Reviews) == 0 || slices.ContainsFunc(d.Reviews, func(key string) bool { return !slices.Contains(keys, key) }) {
			return refusal("a point names no review, or one that was not asked about")
		}
	}
	return nil
}

func (d draft) support() int { return len(slices.Compact(slices.Sorted(slices.Values(d.Reviews)))) }

func (s *Session) tidy(ctx context.Context, c *cache, drafts []draft, known []codebook.Point) (*codebook.Book, error) {
	book := &codebook.Book{Version: codebook.Version}
	if len(drafts) == 0 {
		return book, nil
	}
	var lines strings.Builder
	for index, d := range drafts {
		fmt.Fprintf(&lines, "%d. %s, %d: %s\n", index+1, d.Kind, d.support(), oneLine(d.Name))
	}
	for _, p := range known {
		fmt.Fprintf(&lines, "Known %s: %s\n", kindOf(p.Polarity), statementOf(p))
	}
	point := object(property{"drafts", list(upTo(len(drafts)), 1, len(drafts))}, property{"name", phrase(longestName)},
		property{"id", schema{"type": "string", "pattern": idPattern}})
	q := question{tidyInstructions, lines.String(), object(property{"points", list(point, 0, mostPoints)}), tidyAnswerTokens}
	if _, requests := s.budget.used(); requests == 0 && !c.has(keyOf(q.data)) {
		s.say("Asking %s to tidy the codebook: about %s tokens, of a budget of %s.", s.Model, roughly(q.tokens()), figure(s.budget.limit))
	}
	answer, err := recall(ctx, s, c, q, func(answer pointList[merger]) error { return checkMergers(answer.Points, len(drafts)) })
	if err != nil {
		return nil, err
	}
	for _, m := range answer.Points {
		same := func(p codebook.Point) bool {
			return strings.EqualFold(p.ID, m.ID) || strings.EqualFold(p.Name, oneLine(m.Name))
		}
		if !slices.ContainsFunc(known, same) && !slices.ContainsFunc(book.Points, same) {
			book.Points = append(book.Points, m.point(drafts))
		}
	}
	return book, nil
}

func checkMergers(mergers []merger, drafts int) error {
	if mergers == nil || len(mergers) > 2*mostPoints {
		return refusal("it has no list of points, or too long a one")
	}
	isID := regexp.MustCompile(idPattern).MatchString
	for _, m := range mergers {
		if !isPhrase(m.Name, longestName) || !isID(m.ID) {
			return refusal("a point lacks a short name, or an id of lower-case words and hyphens")
		}
		if len(m.Drafts) == 0 || slices.Min(m.Drafts) < 1 || slices.Max(m.Drafts) > drafts {
			return refusal("a point names no draft, or one that was not asked about")
		}
	}
	return nil
}

// point takes its side and its examples from its largest drafts.
func (m merger) point(drafts []draft) codebook.Point {
	const mostExamples = 3
	slices.SortStableFunc(m.Drafts, func(a, b int) int { return cmp.Compare(drafts[b-1].support(), drafts[a-1].support()) })
	p, kind := codebook.Point{ID: m.ID, Name: oneLine(m.Name), Polarity: codebook.Negative}, drafts[m.Drafts[0]-1].Kind
	if kind == praise {
		p.Polarity = codebook.Positive
	}
	for _, number := range m.Drafts {
		if example := oneLine(drafts[number-1].Example); drafts[number-1].Kind == kind && isPhrase(example, longestExample) &&
			len(p.Examples) < mostExamples && !slices.Contains(p.Examples, example) {
			p.Examples = append(p.Examples, example)
		}
	}
	return p
}
