package engine

import (
	"cmp"
	"context"
	"slices"

	"github.com/chorus/chorus/internal/finding"
	"github.com/chorus/chorus/internal/method"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/quotability"
	"github.com/chorus/chorus/internal/record"
	"github.com/chorus/chorus/internal/theme"
	"github.com/chorus/chorus/internal/writeup"
)

// A Chooser picks, or has a model write, the sentences that stand for a group.
type Chooser struct {
	Method method.Method
	// Request is what the method is given for every group: its budget, parameters and models.
	Request method.Input
	// About and Polarity, unless nil and Unknown, narrow the sentences to choose from.
	About    Matcher
	Polarity opinion.Polarity
	// Writer serves the methods that generate.
	Writer writeup.Writer
	// Evidence asks for Result.Evidence, with so many Causes for each sentence.
	// Brief evidence has no cleaned terms, and causes only in complaints.
	Evidence, Brief bool
	Causes          int
	// marks puts Result.Marks in the place of sentences, quotes and evidence.
	marks bool
}

// describe returns the Result of a group that is counted.
func (e *Engine) describe(ctx context.Context, g group) (*Result, error) {
	c := &e.Chooser
	if c.marks {
		return g.marked(e.newResult(g.scale, g.book, g.counts, nil)), nil
	}
	input, err := c.methodInput(ctx, g.batch)
	if err != nil {
		return nil, err
	}
	result := e.newResult(g.scale, g.book, g.counts, nil)
	if input.Opinions = c.opinions(g, result.ranked); len(g.book.Shown)+len(result.Points) > 0 {
		input.Quotability = quotability.New(g.corpus)
		quoter := theme.NewQuoter(g.corpus, input.Quotability, g.polarityOfSentence)
		if result.Quotes = e.Annotator.quotesOf(g.batch, g.book.Shown, slices.Concat(result.Points, result.Uncoded), quoter); input.Opinions != nil {
			input.Opinions.Typicality = quoter.Typicality
		}
	}
	result.Group = g.records[0].Group
	return result, c.choose(ctx, g, input, result)
}

// moreEvidence returns a Result with only the Evidence of a group's further batch.
func (c *Chooser) moreEvidence(ctx context.Context, g group) (*Result, error) {
	if c.marks {
		return g.marked(&Result{Codebook: g.book}), nil
	}
	input, err := c.methodInput(ctx, g.batch)
	if err != nil {
		return nil, err
	}
	input.Opinions = c.opinions(g, nil)
	result := &Result{Group: g.records[0].Group, Codebook: g.book, Counts: g.counts}
	return result, c.choose(ctx, g, input, result)
}

const noMatch = "No sentence matches what was asked for."

// choose runs the method, and gives result its sentences and evidence.
func (c *Chooser) choose(ctx context.Context, g group, input *method.Input, result *Result) error {
	ranked, err := c.Method.Run(ctx, input)
	if err != nil {
		return err
	}
	if ranked.Note != "" {
		result.Notes = append(result.Notes, ranked.Note)
	}
	if len(ranked.Chosen) == 0 && input.Allowed != nil && !slices.Contains(result.Notes, noMatch) {
		result.Notes = append(result.Notes, noMatch)
	}
	if c.Method.PrintInOrder {
		slices.SortFunc(ranked.Chosen, func(i, j int) int { return cmp.Or(record.ByPosition(g.recordOf(i), g.recordOf(j)), cmp.Compare(i, j)) })
	}
	result.Sentences = make([]finding.Sentence, len(ranked.Chosen))
	for place, index := range ranked.Chosen {
		sentence := g.quote(index)
		sentence.Score = new(opinion.Rounded(ranked.Scores[index]))
		if stance, found := mainStance(g, index, result.Sentences[:place]); found {
			sentence.Stance, sentence.Support = stance, g.counts.Of(stance.Entry).On(stance.Polarity)
		}
		result.Sentences[place] = sentence
	}
	if writeup.Generates(c.Method.Name) && len(ranked.Chosen) > 0 {
		if err := c.write(ctx, g, input, result); err != nil {
			return err
		}
	}
	if c.Evidence {
		result.Evidence, err = c.evidence(ctx, g.batch, input, ranked.Scores)
	}
	return err
}

func (c *Chooser) methodInput(ctx context.Context, b *batch) (_ *method.Input, err error) {
	input := c.Request
	input.Corpus = b.corpus
	input.Allowed, err = c.focus(ctx, b)
	return &input, err
}

// opinions returns what consensus should know of the counts. One document has
// none worth knowing, and a summary of one side need not be balanced.
func (c *Chooser) opinions(g group, ranked []finding.Point) *method.Opinions {
	if !g.countsOpinions || g.counts.Documents < 2 {
		return nil
	}
	opinions := &method.Opinions{Shown: idsOf(g.book.Shown), AnnotationsIn: g.annotationsIn, PolarityOf: g.polarityOfSentence}
	opinions.Tally.Add(&g.counts.Tally)
	if c.Polarity != opinion.Positive {
		opinions.SetComplaints(finding.IDsOn(opinion.Negative, ranked))
	}
	c.keepSide(&opinions.Tally.Counts)
	for index := range opinions.Tally.Entries {
		c.keepSide(&opinions.Tally.Entries[index].Counts)
	}
	return opinions
}

func (c *Chooser) keepSide(counts *opinion.Counts) {
	switch c.Polarity {
	case opinion.Positive:
		counts.Negative = 0
	case opinion.Negative:
		counts.Positive = 0
	}
}

// focus returns the sentences that About and Polarity allow, or nil for all.
// With both, the polarity that counts is the one towards the topic.
func (c *Chooser) focus(ctx context.Context, b *batch) ([]bool, error) {
	anySide := c.Polarity == opinion.Unknown
	if c.About == nil && anySide {
		return nil, nil
	}
	allowed := make([]bool, len(b.corpus.Sentences))
	if c.About == nil {
		for sentence := range allowed {
			allowed[sentence] = b.polarityOfSentence(sentence) == c.Polarity
		}
		return allowed, nil
	}
	mentions, err := c.About.Match(ctx, b.corpus, c.Request.Workers)
	if err == nil && !anySide {
		err = b.read(ctx, mentions, c.Request.Workers)
	}
	for _, mention := range mentions {
		if anySide || mention.Polarity == c.Polarity {
			allowed[mention.Sentence] = true
		}
	}
	return allowed, err
}

// mainStance returns what a sentence chiefly says, of the entries that are shown:
// an opinion before a bare mention, on the sentence's side before the other, one
// that no earlier sentence stands for, and then the first.
func mainStance(g group, sentence int, earlier []finding.Sentence) (main opinion.Stance, found bool) {
	const remembered = 200 // so that a long summary takes linear time
	best := 0
	for _, annotation := range g.annotationsIn(sentence) {
		if indexOf(g.book.Shown, annotation.Entry) < 0 {
			continue
		}
		rank := 1
		if annotation.Polarity.TakesSide() {
			rank += 2
			if annotation.Polarity == g.polarityOfSentence(sentence) {
				rank += 2
			}
		}
		if !slices.ContainsFunc(earlier[max(0, len(earlier)-remembered):], func(s finding.Sentence) bool { return s.Entry == annotation.Entry }) {
			rank++
		}
		if rank > best {
			main, best = annotation.Stance(), rank
		}
	}
	return main, best > 0
}
