package point

import (
	"slices"
	"sync"

	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/text"
)

// Reviews are documents with what is already known of them. They are not safe for concurrent use.
type Reviews struct {
	corpus   *text.Corpus
	readings []sentiment.Reading
	rating   func(document int) float32

	spelling *model.Spelling
	cutter   Cutter
	// whole is what Discover read, if that was every sentence.
	whole *passage
}

// NewReviews takes a reading of each sentence, or nil, and each document's rating from -1 to 1, or 0 for none.
func NewReviews(corpus *text.Corpus, readings []sentiment.Reading, rating func(document int) float32) *Reviews {
	return &Reviews{corpus: corpus, readings: readings, rating: rating}
}

func (r *Reviews) prepare() {
	if r.spelling == nil {
		r.spelling, r.cutter = model.Builtin().Spell(r.corpus), NewCutter(r.corpus)
	}
}

// A passage is some sentences as the classifier read them.
type passage struct {
	clauses []clause
	guesses []guess
}

// A clause is a part of a sentence that may make points.
type clause struct {
	text.Span
	sentence, document int32
	meaning            model.Meaning
}

// A guess is the log-odds that a clause makes an entry. Entries that are far from likely get none.
type guess struct {
	clause, entry int32
	logit         float32
}

var (
	// No group's evidence raises a lower guess than leastGuess to a match. The others bound what is looked at.
	leastGuess, leastLogit, leastAny float32 = -3.5, -4.5, -2.5
	// A rating and a sentence's sentiment, each from -1 to 1, move the log-odds by so much.
	perRating, perSentiment float32 = 0.6, 0.7
	usualSentiment          float32 = 0.6
)

// A reader runs the classifier, in room of its own.
type reader struct {
	encoder
	features, logits matrix.Matrix
	spans            []text.Span
	pieces           []int32
	places           []model.Range
	// leanings has for each clause of the batch what its context adds to a complaint's log-odds, and to a praise's.
	leanings [][2]float32
}

var readers = sync.Pool{New: func() any { return new(reader) }}

// batchClauses is about how many clauses are read at a time, so that their features stay in the processor's cache.
const batchClauses = 16

// read adds some sentences to a passage, with guesses for the families in some of the classifier's columns.
func (p *passage) read(r *Reviews, sentences []int32, wanted *columns) {
	c, room := builtin(), readers.Get().(*reader)
	defer readers.Put(room)
	for len(sentences) > 0 {
		first := len(p.clauses)
		for room.leanings = room.leanings[:0]; len(sentences) > 0 && len(room.leanings) < batchClauses; sentences = sentences[1:] {
			room.cut(p, r, sentences[0])
		}
		batch := p.clauses[first:]
		room.features.Resize(len(batch), Features)
		room.logits.Resize(len(batch), c.family.Weights.Cols)
		for index := range batch {
			room.pieces, room.places = r.spelling.Append(room.pieces[:0], room.places[:0], batch[index].Span)
			room.encode(c, room.pieces, room.features.Row(index), &batch[index].meaning)
		}
		c.family.Apply(room.logits, room.features)
		for index := range batch {
			p.guess(c, int32(first+index), room.features.Row(index), room.logits.Row(index), room.leanings[index], wanted)
		}
	}
}

// cut adds a sentence's clauses, unless the classifier does not know its language.
func (room *reader) cut(p *passage, r *Reviews, index int32) {
	sentence := &r.corpus.Sentences[index]
	if language := r.corpus.Documents[sentence.Document].Language; language != text.English && language != "" && !slices.Contains(model.Builtin().Languages, language) {
		return
	}
	room.spans = r.cutter.Append(room.spans[:0], sentence.Span)
	rating := float32(perRating * r.rating(int(sentence.Document)))
	leaning := [2]float32{-rating, rating}
	if r.readings != nil {
		// A sentence of several clauses may take both sides.
		score, weight := r.readings[index].Score, perSentiment/float32(min(len(room.spans), 2))
		leaning[0] += float32(weight * (-score - usualSentiment))
		leaning[1] += float32(weight * (score - usualSentiment))
	}
	for _, span := range room.spans {
		p.clauses = slices.Grow(p.clauses, 1)[:len(p.clauses)+1]
		added := &p.clauses[len(p.clauses)-1]
		added.Span, added.sentence, added.document = span, index, sentence.Document
		room.leanings = append(room.leanings, leaning)
	}
}

var shareOut float32 = 0.6

// guess adds a clause's likely parents, and their likely children.
//
// Each entry is judged alone, so a plain complaint in unfamiliar words may be unlikely for them all, and a
// familiar one likely for several. The odds are moved to where they add up nearer to the chance of any.
func (p *passage) guess(c *classifier, clause int32, features, logits []float32, leaning [2]float32, wanted *columns) {
	for side, first := range c.firstColumn {
		anyColumn, lean := first+c.families[side], leaning[side]
		anyLogit := logits[anyColumn] + lean
		if anyLogit < leastAny {
			continue
		}
		var likely [mostColumns]uint8
		count, least, sum := 0, leastLogit-lean, float32(0.1)
		for column, logit := range logits[first:anyColumn] {
			if logit >= least {
				likely[count], count, sum = uint8(first+column), count+1, sum+sigmoid(logit)
			}
		}
		if wanted[anyColumn] {
			p.guesses = append(p.guesses, guess{clause, int32(c.outputs[anyColumn]), anyLogit})
		}
		lean += max(-1, shareOut*log(sigmoid(anyLogit)/sum))
		for _, column := range likely[:count] {
			if !wanted[column] || logits[column]+lean < leastGuess {
				continue
			}
			parent := c.outputs[column]
			p.guesses = append(p.guesses, guess{clause, int32(parent), logits[column] + lean})
			for child := parent + 1; child <= parent+c.Entries[parent].Children; child++ {
				if logit := c.childLogit(child, features) + lean; logit >= leastGuess {
					p.guesses = append(p.guesses, guess{clause, int32(child), logit})
				}
			}
		}
	}
}
