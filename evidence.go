package chorus

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/method"
	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/text"
)

// evidence returns every counted document with its sentences, in the order of the input.
func (a *analysis) evidence(ctx context.Context, bag *text.Bag, scores []float64) ([]Evidence, error) {
	var attributions [][]float32
	if a.readings != nil {
		var err error
		if attributions, err = a.model.Attribute(ctx, a.corpus, sentiment.Spans(a.corpus), a.opts.Workers); err != nil {
			return nil, err
		}
	}
	readings := make([]Reading, len(a.corpus.Sentences))
	for index, sentence := range a.corpus.Sentences {
		readings[index] = Reading{
			Text: a.corpus.Quote(index), Start: int(sentence.Start), End: int(sentence.End),
			Cleaned: a.cleaned(bag, sentence), Score: rounded(scores[index]),
		}
		if a.readings != nil {
			a.explain(&readings[index], index, attributions[index])
		}
	}
	for _, mention := range a.mentions {
		reading, said := &readings[mention.Sentence], Mention{a.themes[mention.Theme].Name, polarities[mention.Side]}
		if !slices.Contains(reading.Mentions, said) {
			reading.Mentions = append(reading.Mentions, said)
		}
	}
	var counted []int
	for index := range a.documents() {
		counted = append(counted, index)
	}
	slices.SortFunc(counted, func(i, j int) int { return byPosition(a.records[i], a.records[j]) })
	evidence := make([]Evidence, len(counted))
	for place, index := range counted {
		document := a.corpus.Documents[index]
		evidence[place] = Evidence{Document: *a.records[index].Document, Sentences: readings[document.From:document.To:document.To]}
		evidence[place].Source = a.records[index].source()
		if a.readings != nil {
			evidence[place].Polarity = a.polarityOf(index)
		}
	}
	return evidence, nil
}

func (a *analysis) cleaned(bag *text.Bag, sentence text.Sentence) string {
	var terms strings.Builder
	terms.Grow(int(sentence.End - sentence.Start))
	for _, word := range a.corpus.TokensOf(sentence.Span) {
		if term := bag.TermOf[word]; term >= 0 {
			terms.WriteString(bag.Names[term])
			terms.WriteByte(' ')
		}
	}
	return strings.TrimSuffix(terms.String(), " ")
}

// explain gives a reading its sentiment and the words that caused it.
func (a *analysis) explain(reading *Reading, sentence int, attributions []float32) {
	reading.Sentiment, reading.Polarity = a.sentimentOf(sentence), polarities[a.sideOf(sentence)]
	if reading.Sentiment == nil {
		return
	}
	reading.Emotion = a.readings[sentence].Emotion.String()
	var room [method.DefaultCauses]int32
	causes := *cmp.Or(a.opts.Causes, new(method.DefaultCauses))
	for _, word := range sentiment.AppendCauses(room[:0], a.corpus, a.corpus.Sentences[sentence].Span, attributions, causes) {
		reading.Causes = append(reading.Causes, a.corpus.Words[word].Text)
	}
}
