package engine

import (
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/theme"
)

// typicalQuotes returns, by entry, a typical sentence for each side that has one.
func typicalQuotes(b *batch, entries []Entry, quoter *theme.Quoter) map[opinion.ID][]Sentence {
	byStance := make(map[opinion.Stance][]int32, 3*len(entries))
	for index, annotation := range b.annotations {
		byStance[annotation.Stance()] = append(byStance[annotation.Stance()], int32(index))
	}
	quotes := make(map[opinion.ID][]Sentence, len(entries))
	for _, entry := range entries {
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
	return quotes
}
