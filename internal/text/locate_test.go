package text

import (
	"strings"
	"testing"
)

func TestLocateFindsASpanInItsQuote(t *testing.T) {
	// The span is in braces, and its tokens are those that the text inside them has by itself.
	for _, marked := range []string{
		"{The zip broke.}",
		"{The zip broke}, but the bag is fine.",
		"The bag is fine {but the zip broke.}",
		"I don't like it and I can't say why, {it won't charge}; the   rest is not bad.",
		"It cost 1,000 dollars at https://example.com/the/shop, {and the lid (the red one) split} - the end.",
		"The the the lid, {the lid}, the lid again.",
		"İSTANBUL’da güzel, {ÇOK pahalı} ama temiz.",
		"送餐太慢了，{饭都凉了}，味道还可以。",
		"Great 🙂 screen, {<b>awful</b> battery}, sadly",
	} {
		before, rest, _ := strings.Cut(marked, "{")
		inside, after, _ := strings.Cut(rest, "}")
		corpus, err := NewAnalyzer().Analyze(t.Context(), []string{before + inside + after, before, inside}, 1)
		if err != nil {
			t.Fatal(err)
		}
		tokens := func(document int) (count int32) {
			for _, s := range corpus.Sentences[corpus.Documents[document].From:corpus.Documents[document].To] {
				count += s.To - s.From
			}
			return count
		}
		quote, want := corpus.Quote(0), corpus.Quote(len(corpus.Sentences)-1)
		if start, end := corpus.Locate(quote, corpus.Sentences[0].Span, Span{tokens(1), tokens(1) + tokens(2)}); quote[start:end] != want {
			t.Errorf("%s: got %q", marked, quote[start:end])
		}
	}
}
