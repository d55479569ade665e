package sentiment

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/text"
)

// mostSkew is how many times the rarer side's examples an epoch draws of another.
const mostSkew = 5

// An Example is a text and what is known of its sentiment.
type Example struct {
	Text string
	// Value runs from -1, the worst, to 1, the best.
	Value float32
}

// Side is the polarity of Value. On a scale of five, only the middle is Neutral.
func (e *Example) Side() opinion.Polarity { return polarityOf(e.Value, 0.3) }

// Kind says what the examples of a Source tell.
type Kind uint8

// The kinds of source.
const (
	// Rated examples are whole reviews, not all of whose sentences need share the rating.
	Rated Kind = iota
	// Labelled examples are sentences or phrases, each positive, negative or neutral.
	Labelled
)

// A Source is examples of one kind.
type Source struct {
	Kind     Kind
	Examples []Example
}

// A lesson is an example that is ready to learn from.
type lesson struct {
	*Example
	kind Kind
	// spans are a review's sentences, or else one span for the whole text.
	spans []text.Span
	// prior is the log-odds of the positive side among its source's draws.
	prior float32
}

// A deck deals the lessons of one side of one source, draws of them an epoch.
type deck struct {
	lessons []lesson
	draws   int
}

func (d *deck) deal(random *rand.Rand, into []*lesson) []*lesson {
	order := random.Perm(len(d.lessons))
	for i := range d.draws {
		into = append(into, &d.lessons[order[i]])
	}
	return into
}

// dealAll returns an epoch's lessons, shuffled.
func dealAll(decks []deck, random *rand.Rand) (lessons []*lesson) {
	for i := range decks {
		lessons = decks[i].deal(random, lessons)
	}
	random.Shuffle(len(lessons), func(i, j int) { lessons[i], lessons[j] = lessons[j], lessons[i] })
	return lessons
}

// analyze builds the corpus of examples, a document each.
func analyze(ctx context.Context, examples []Example, workers int) (*text.Corpus, error) {
	texts := make([]string, len(examples))
	for i := range examples {
		texts[i] = examples[i].Text
	}
	return text.NewAnalyzer().Analyze(ctx, texts, workers)
}

// partsOf returns the spans in which to read an example: each sentence of a
// review, or else its whole text. A long labelled text counts as a review.
func partsOf(kind Kind, sentences []text.Span) (Kind, []text.Span) {
	if kind == Labelled && len(sentences) > 2 {
		kind = Rated
	}
	if kind == Rated || len(sentences) < 2 {
		return kind, sentences
	}
	return kind, []text.Span{{From: sentences[0].From, To: sentences[len(sentences)-1].To}}
}

// decksOf sorts a source's examples, which are a corpus's documents, by side.
func decksOf(source Source, corpus *text.Corpus) []deck {
	decks, spans, docs := make([]deck, 3), Spans(corpus), corpus.Documents
	for i, doc := range docs {
		l := lesson{Example: &source.Examples[i]}
		if l.kind, l.spans = partsOf(source.Kind, spans[doc.From:doc.To]); len(l.spans) == 0 {
			continue
		}
		decks[l.Side()+1].lessons = append(decks[l.Side()+1].lessons, l)
	}
	negative, positive := &decks[opinion.Negative+1], &decks[opinion.Positive+1]
	most := mostSkew * min(len(negative.lessons), len(positive.lessons))
	if most == 0 {
		most = len(docs)
	}
	for i := range decks {
		decks[i].draws = min(len(decks[i].lessons), most)
	}
	prior := float32(math.Log(float64(positive.draws+1) / float64(negative.draws+1)))
	for _, d := range decks {
		for i := range d.lessons {
			d.lessons[i].prior = prior
		}
	}
	return decks
}
