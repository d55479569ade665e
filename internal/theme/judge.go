package theme

import (
	"context"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/sentiment"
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

// A ClauseJudge judges with a model that reads any run of tokens, and does not know what it is judging.
type ClauseJudge struct{ sentiment.Model }

// Judge gives each mention the polarity of its clause, so that "great screen
// but awful battery" counts once each way. It reads the sentences too, unless
// they are given. Mentions in a language that the model cannot read stay Unknown.
//
// The words between two pauses decide if they are sure. Otherwise, as for
// "service" in "great food and service", the words between two turns do.
func (j ClauseJudge) Judge(ctx context.Context, corpus *text.Corpus, sentences []sentiment.Reading, mentions []opinion.Annotation, workers int) (_ []sentiment.Reading, err error) {
	if sentences == nil {
		sentences, err = readSentences(ctx, j.Model, corpus, workers)
	}
	if err != nil || len(mentions) == 0 {
		return sentences, err
	}
	gaps := make([]gap, len(corpus.Words))
	for id, word := range corpus.Words {
		gaps[id] = factsOf(word).gap()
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
	readings, err := j.Score(ctx, corpus, spans, workers)
	if err != nil {
		return nil, err
	}
	for index := range mentions {
		mention := &mentions[index]
		sentence := corpus.Sentences[mention.Sentence]
		if mention.Polarity != opinion.Unknown || !j.Reads(corpus.Documents[sentence.Document].Language) {
			continue
		}
		read := func(clause int32) sentiment.Reading {
			if clause < 0 {
				return sentences[mention.Sentence]
			}
			return underHeading(readings[clause], sentence.Flags)
		}
		reading := read(clauses[index][0])
		if abs(reading.Score) < sure || reading.Polarity == opinion.Neutral {
			reading = read(clauses[index][1])
		}
		mention.Score, mention.Polarity = reading.Score, reading.Polarity
	}
	return sentences, nil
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
