package chorus

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/theme"
)

// summarizeGroup is the whole job for one group. It reorders and renames records.
func (r *run) summarizeGroup(ctx context.Context, records []record) (finished, error) {
	rename(records, nameOf(records))
	slices.SortFunc(records, byContent)
	distinct := withoutDuplicates(records)
	a, err := r.analyzeGroup(ctx, distinct)
	if err != nil {
		return finished{}, err
	}
	counts := a.count()
	counts.duplicates = len(records) - len(distinct)
	return a.summarize(ctx, counts)
}

// analyzeGroup reads a group's distinct records, sorted byContent, and finds their themes.
func (r *run) analyzeGroup(ctx context.Context, distinct []record) (*analysis, error) {
	if r.method.SourceOrder {
		slices.SortFunc(distinct, byPosition)
	}
	a, err := r.analyze(ctx, distinct)
	if err == nil && r.countsOpinions() {
		err = a.findMentions(ctx, a.discover(distinct[0].Group), r.asked...)
	}
	return a, err
}

// summarize puts a group's counts and chosen sentences together.
func (a *analysis) summarize(ctx context.Context, counts *tally) (finished, error) {
	summary := counts.summary(a.scale, a.countsOpinions())
	summary.Group, summary.Method = a.records[0].Group, a.method.Name
	a.describeThemes(&summary, counts)
	summary.Trend = counts.trend(a.themes, a.own)
	summary.Overview = overviewOf(&summary)
	err := a.choose(ctx, &summary, counts)
	return finished{summary, counts}, err
}

func (a *analysis) describeThemes(summary *Summary, counts *tally) {
	quotes := a.quotes()
	for _, index := range a.own {
		counted := counts.theme(index, a.themes[index])
		counted.Quotes = quotes[index]
		summary.Themes = append(summary.Themes, counted)
	}
	sortThemes(summary.Themes)
	if a.overallQuotes != nil {
		summary.OverallThemes = make([]Theme, len(a.shared.Themes))
		for index, shared := range a.shared.Themes {
			summary.OverallThemes[index] = counts.theme(index, shared)
		}
	}
}

func sortThemes(themes []Theme) {
	slices.SortFunc(themes, func(a, b Theme) int {
		return cmp.Or(cmp.Compare(b.Documents, a.Documents), cmp.Compare(a.Name, b.Name))
	})
}

// quotes returns, by theme, a typical sentence for each side of a.own.
func (a *analysis) quotes() [][]Sentence {
	quotes := make([][]Sentence, len(a.themes))
	if len(a.own) == 0 {
		return quotes
	}
	bySide := make([][theme.Negative + 1][]theme.Mention, len(a.themes))
	for _, mention := range a.mentions {
		bySide[mention.Theme][mention.Side] = append(bySide[mention.Theme][mention.Side], mention)
	}
	quoter := theme.NewQuoter(a.corpus, a.quotable(), a.sideOf)
	a.typicality = quoter.Typicality
	for _, index := range a.own {
		sides := []theme.Side{theme.Positive, theme.Negative}
		if len(bySide[index][theme.Positive])+len(bySide[index][theme.Negative]) == 0 {
			sides = []theme.Side{theme.Neutral, theme.Unknown}
		}
		for _, side := range sides {
			if mention, found := quoter.Typical(bySide[index][side]); found {
				quote := a.sentence(int(mention.Sentence))
				quote.Polarity = polarities[side]
				if quote.Sentiment != nil {
					quote.Sentiment = new(rounded(float64(mention.Score))) // towards the theme
				}
				quotes[index] = append(quotes[index], quote)
			}
		}
	}
	return quotes
}

func (a *analysis) sentence(index int) Sentence {
	from := a.records[a.corpus.Sentences[index].Document]
	quote := Sentence{Text: strings.Clone(a.corpus.Quote(index)), Source: from.source(), Private: from.Private}
	if a.countsOpinions() {
		quote.Sentiment = a.sentimentOf(index)
	}
	return quote
}
