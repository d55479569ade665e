package engine

import (
	"slices"

	"github.com/chorus/chorus/internal/finding"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/theme"
)

// pointQuotes leaves a report a choice, where one of them already stands on its page.
const pointQuotes = 3

// quotesOf returns, by entry, a few sentences for each point, and a typical one for each side of a theme that has one.
func (a *Annotator) quotesOf(b *batch, themes []finding.Entry, points []finding.Point, quoter *theme.Quoter) map[opinion.ID][]finding.Sentence {
	byStance := make(map[opinion.Stance][]int32, 3*len(themes)+len(points))
	stances := finding.StancesOf(points)
	for index, annotation := range b.annotations {
		if annotation.Entry.Kind() == opinion.Theme || slices.Contains(stances, annotation.Stance()) {
			byStance[annotation.Stance()] = append(byStance[annotation.Stance()], int32(index))
		}
	}
	quotes := make(map[opinion.ID][]finding.Sentence, len(themes)+len(points))
	for _, entry := range themes {
		on := func(polarity opinion.Polarity) []int32 {
			return byStance[opinion.Stance{Entry: entry.ID, Polarity: polarity}]
		}
		polarities := [2]opinion.Polarity{opinion.Positive, opinion.Negative}
		if len(on(opinion.Positive))+len(on(opinion.Negative)) == 0 {
			polarities = [2]opinion.Polarity{opinion.Neutral, opinion.Unknown}
		}
		for _, polarity := range polarities {
			if annotation, found := quoter.Typical(b.annotations, on(polarity)); found {
				quote := b.quote(int(annotation.Sentence))
				if quote.Polarity = polarity; quote.Sentiment != nil {
					quote.Sentiment = new(opinion.Rounded(float64(annotation.Score))) // towards the entry
				}
				quotes[entry.ID] = append(quotes[entry.ID], quote)
			}
		}
	}
	for index, stance := range stances {
		for _, annotation := range quoter.Plainest(b.annotations, byStance[stance], a.Analyzer.Words(points[index].Name), pointQuotes) {
			quote := b.quote(int(annotation.Sentence))
			quote.Polarity = stance.Polarity
			quotes[stance.Entry] = append(quotes[stance.Entry], quote)
		}
	}
	return quotes
}
