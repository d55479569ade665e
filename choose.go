package chorus

import (
	"cmp"
	"context"
	"slices"

	"github.com/chorus/chorus/internal/method"
	"github.com/chorus/chorus/internal/theme"
)

// choose runs the method, and gives summary its sentences and evidence.
func (a *analysis) choose(ctx context.Context, summary *Summary, counts *tally) error {
	input, err := a.methodInput(ctx)
	if err != nil {
		return err
	}
	input.Opinions, input.Quotability = a.opinions(counts), a.quotability
	result, err := a.method.Run(ctx, input)
	if err != nil {
		return err
	}
	if result.Note != "" {
		summary.Notes = append(summary.Notes, result.Note)
	}
	if len(result.Chosen) == 0 && input.Allowed != nil {
		summary.Notes = append(summary.Notes, "No sentence matches what was asked for.")
	}
	if a.method.PrintInOrder {
		slices.SortFunc(result.Chosen, a.bySourceOrder)
	}
	summary.Sentences = make([]Sentence, len(result.Chosen))
	for place, index := range result.Chosen {
		sentence := a.sentence(index)
		sentence.Score = new(rounded(result.Scores[index]))
		if mention, found := a.mainMention(index, summary.Sentences[:place]); found {
			sentence.Theme, sentence.Polarity = a.themes[mention.Theme].Name, polarities[mention.Side]
			sentence.Support = counts.themes[mention.Theme].On(mention.Side)
		}
		summary.Sentences[place] = sentence
	}
	if writes(a.method.Name) && len(result.Chosen) > 0 {
		if err := a.write(ctx, summary, input); err != nil {
			return err
		}
	}
	if a.opts.Evidence {
		summary.Evidence, err = a.evidence(ctx, input.Bag(), result.Scores)
	}
	return err
}

func (a *analysis) bySourceOrder(i, j int) int {
	sentences := a.corpus.Sentences
	return cmp.Or(byPosition(a.records[sentences[i].Document], a.records[sentences[j].Document]), cmp.Compare(i, j))
}

func (a *analysis) methodInput(ctx context.Context) (*method.Input, error) {
	allowed, err := a.focus(ctx)
	return &method.Input{
		Corpus:     a.corpus,
		Budget:     method.Budget{Sentences: a.opts.Sentences, Words: a.opts.Words, Ratio: a.opts.Ratio},
		Similarity: a.opts.Similarity,
		Params:     a.opts.params(),
		Workers:    a.opts.Workers,
		Allowed:    allowed,
		Sentiment:  a.model,
		Embed:      a.opts.Models.embed,
	}, err
}

// opinions returns what consensus should know of the counts. One document has
// none worth knowing, and a summary of one side need not be balanced.
func (a *analysis) opinions(counts *tally) *method.Opinions {
	if !a.countsOpinions() || counts.documents < 2 {
		return nil
	}
	opinions := &method.Opinions{
		Documents: theme.Counts{All: counts.documents, Positive: counts.sentiment.Positive, Negative: counts.sentiment.Negative},
		Themes:    make([]theme.Counts, len(a.themes)), Own: a.own, MentionsIn: a.mentionsIn, SideOf: a.sideOf,
		Typicality: a.typicality,
	}
	for _, index := range a.own {
		opinions.Themes[index] = keepSide(counts.themes[index].Counts, a.opts.Polarity)
	}
	opinions.Documents = keepSide(opinions.Documents, a.opts.Polarity)
	return opinions
}

func keepSide(counts theme.Counts, kept Polarity) theme.Counts {
	switch kept {
	case Positive:
		counts.Negative = 0
	case Negative:
		counts.Positive = 0
	}
	return counts
}

// focus returns the sentences that Options.About and Options.Polarity allow,
// or nil for all. With both, the side that counts is the one towards the topic.
func (a *analysis) focus(ctx context.Context) ([]bool, error) {
	wanted := a.opts.Polarity
	if a.about == nil && wanted == "" {
		return nil, nil
	}
	allowed := make([]bool, len(a.corpus.Sentences))
	if a.about == nil {
		for sentence := range allowed {
			allowed[sentence] = polarities[a.sideOf(sentence)] == wanted
		}
		return allowed, nil
	}
	mentions := theme.Find(a.corpus, a.about)
	if wanted != "" {
		if err := a.judge(ctx, mentions); err != nil {
			return nil, err
		}
	}
	for _, mention := range mentions {
		if wanted == "" || polarities[mention.Side] == wanted {
			allowed[mention.Sentence] = true
		}
	}
	return allowed, nil
}

// mainMention returns what a sentence is chiefly about, of the group's own
// themes: an opinion before a bare mention, on the sentence's side before the
// other, one that no earlier sentence stands for, and then the first.
func (a *analysis) mainMention(sentence int, earlier []Sentence) (main theme.Mention, found bool) {
	best := 0
	for _, mention := range a.mentionsIn(sentence) {
		if !slices.Contains(a.own, int(mention.Theme)) {
			continue
		}
		rank := 1
		if mention.Side >= theme.Positive {
			rank += 2
			if mention.Side == a.sideOf(sentence) {
				rank += 2
			}
		}
		if !slices.ContainsFunc(earlier[max(0, len(earlier)-mostThemes):], func(s Sentence) bool { return s.Theme == a.themes[mention.Theme].Name }) {
			rank++
		}
		if rank > best {
			main, best = mention, rank
		}
	}
	return main, best > 0
}
