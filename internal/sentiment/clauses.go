package sentiment

import (
	"context"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/text"
)

// A gap is how firmly a token parts the words before it from those after.
type gap uint8

const (
	// A pause may part two opinions, or only the items of a list.
	pause gap = iota + 1
	// A turn parts two opinions.
	turn
)

func gapOf(word *text.Word) gap {
	switch word.Text {
	case "but", "however", "although", "though", "whereas", "except", "despite", ";", "while":
		return turn
	case ",", "and", "-", "(", ")", "...", "!", "?":
		return pause
	}
	return 0
}

// readClauses gives each mention the reading of its clause, for a model that does
// not know what it is judging, so that "great screen but awful battery" counts once each way.
//
// The words between two pauses decide if they are sure. Otherwise, as for
// "service" in "great food and service", the words between two turns do.
func readClauses(ctx context.Context, model Model, corpus *text.Corpus, sentences []Reading, mentions []*opinion.Annotation, workers int) ([]Reading, error) {
	gaps := make([]gap, len(corpus.Words))
	for id, word := range corpus.Words {
		gaps[id] = gapOf(word)
	}
	// clauses[i] holds mention i's narrow and wide clause as indexes into
	// spans, or -1 for the whole sentence, which is read already.
	clauses := make([][2]int32, len(mentions))
	var spans []text.Span
	for index, mention := range mentions {
		sentence := corpus.Sentences[mention.Sentence].Span
		for width, firmness := range [2]gap{pause, turn} {
			clause := clauseAround(corpus.Tokens, gaps, sentence, mention.Span, firmness)
			place := len(spans) - 1
			for place >= 0 && spans[place].From >= sentence.From && spans[place] != clause {
				place--
			}
			if clause == sentence {
				place = -1
			} else if place < 0 || spans[place] != clause {
				place, spans = len(spans), append(spans, clause)
			}
			clauses[index][width] = int32(place)
		}
	}
	ofSpans, err := model.Score(ctx, corpus, spans, workers)
	if err != nil {
		return nil, err
	}
	readings := make([]Reading, len(mentions))
	for index, mention := range mentions {
		for _, clause := range clauses[index] {
			if readings[index] = sentences[mention.Sentence]; clause >= 0 {
				readings[index] = ofSpans[clause]
			}
			if abs(readings[index].Score) >= sure && readings[index].Polarity != opinion.Neutral {
				break
			}
		}
	}
	return readings, nil
}

// sure is the score from which a narrow clause needs no second opinion.
const sure = 0.7

func abs(x float32) float32 { return max(x, -x) }

// clauseAround widens a mention to the nearest gaps that are at least so firm.
func clauseAround(tokens []int32, gaps []gap, sentence, mention text.Span, firmness gap) text.Span {
	clause := mention
	for clause.From > sentence.From && gaps[tokens[clause.From-1]] < firmness {
		clause.From--
	}
	for clause.To < sentence.To && gaps[tokens[clause.To]] < firmness {
		clause.To++
	}
	if clause.To == sentence.To-1 {
		clause.To++ // a closing "!" belongs to the last clause
	}
	return clause
}
