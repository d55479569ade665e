package point

import (
	"math/bits"
	"slices"

	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/parallel"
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
	// sampled is what Discover read, and isSampled marks its sentences.
	sampled   *passage
	isSampled []bool
}

// NewReviews takes a reading of each sentence, or nil, and each document's rating from -1 to 1, or 0 for none.
func NewReviews(corpus *text.Corpus, readings []sentiment.Reading, rating func(document int) float32) *Reviews {
	return &Reviews{corpus: corpus, readings: readings, rating: rating, sampled: new(passage)}
}

func (r *Reviews) prepare() {
	if r.spelling == nil {
		r.spelling, r.cutter = model.Builtin().Spell(r.corpus), NewCutter(r.corpus)
	}
}

// A passage is some sentences as the classifier read them.
type passage struct {
	clauses []clause
	// meanings and filters are by clause, and stand apart so that the clauses fit the processor's cache.
	// A clause has filters only if it may complain.
	meanings []model.Meaning
	filters  [][matrix.Filters]int8
	guesses  []guess
}

var passages parallel.Spares[passage]

// A clause is a part of a sentence that may make points.
type clause struct {
	text.Span
	sentence, document int32
	// The rest is set only if it may complain. surest is the best of those guesses.
	tone, surest float32
}

// A guess is the log-odds that a clause makes an entry. Entries that are far from likely get none.
type guess struct {
	clause, entry int32
	logit         float32
}

const (
	// A clause is scored on a side if its log-odds of making any point there are leastAny. Then a parent
	// counts from leastLogit, and is guessed from leastGuess, as are its children if it has leastForChildren.
	leastAny, leastLogit, leastGuess, leastForChildren = -1.5, -4, -3, -2.3
	// A group's evidence seldom raises a guess under leastKept to a match.
	leastKept = -2
	// A rating and a sentence's sentiment, each from -1 to 1, move the log-odds by so much.
	perRating, perSentiment, usualSentiment = 0.6, 0.7, 0.6
	// A sentence of one clause that surely takes a side makes no point on the other, if its rating agrees.
	sureSentiment, ruledOut = 0.7, -100
	perRival                = 0.5
)

// batchClauses is how many clauses of a side are scored at a time, so that their features stay in the processor's cache.
const batchClauses = 8

// A reader runs the classifier, in room of its own.
type reader struct {
	encoder
	// numbers has the pieces of some clauses with a Boundary around each, and bounds the places of those.
	numbers []int32
	bounds  []int
	batches [2]batch
	logits  matrix.Matrix
}

// A batch is clauses that may take one side.
type batch struct {
	features [batchClauses * Features]float32
	waiting  []waiting
}

// A waiting is a clause, with what its context adds to its log-odds, and those of its making any point.
type waiting struct {
	clause         int32
	lean, anyLogit float32
}

var readers parallel.Spares[reader]

// cut empties a passage, and gives it the clauses of some sentences, less those in a language that the classifier does not know.
func (p *passage) cut(r *Reviews, sentences []int32) {
	p.clauses, p.guesses = p.clauses[:0], p.guesses[:0]
	spans, document, known := make([]text.Span, 0, 16), int32(-1), false
	for _, index := range sentences {
		sentence := &r.corpus.Sentences[index]
		if sentence.Document != document {
			language := r.corpus.Documents[sentence.Document].Language
			document, known = sentence.Document, language == text.English || language == "" || slices.Contains(model.Builtin().Languages, language)
		}
		if known {
			for _, span := range r.cutter.Append(spans, sentence.Span) {
				p.clauses = append(p.clauses, clause{Span: span, sentence: index, document: document})
			}
		}
	}
	if cap(p.meanings) < len(p.clauses) {
		p.meanings, p.filters = make([]model.Meaning, len(p.clauses)*3/2), make([][matrix.Filters]int8, len(p.clauses)*3/2)
	}
	p.meanings, p.filters = p.meanings[:len(p.clauses)], p.filters[:len(p.clauses)]
}

// read adds the guesses for the clauses from one up to another: of the outputs that are
// wanted, or all if that is nil. An output's guesses are in the order of their clauses.
func (p *passage) read(r *Reviews, from, to int, wanted []bool) {
	// So many pieces are looked up together, so that the waits for memory overlap.
	const stepPieces = 1024
	c, room := builtin(), readers.Get()
	defer readers.Put(room)
	var features [Features]float32
	for from < to {
		room.numbers, room.bounds = append(room.numbers[:0], model.Boundary), append(room.bounds[:0], 0)
		for next := from; next < to && len(room.numbers) < stepPieces; next++ {
			room.numbers = append(r.spelling.AppendPieces(room.numbers, p.clauses[next].Span), model.Boundary)
			room.bounds = append(room.bounds, len(room.numbers)-1)
		}
		pieces := room.gather(c, room.numbers)
		for bounds := room.bounds; len(bounds) > 1; bounds, from = bounds[1:], from+1 {
			for _, next := range pieces[bounds[1]:bounds[min(2, len(bounds)-1)]] {
				matrix.Prefetch(next)
			}
			room.encode(pieces[bounds[0]:bounds[1]+1], features[:], &p.meanings[from])
			p.offer(r, c, room, int32(from), &features, wanted)
		}
	}
	for side := range room.batches {
		p.score(r, c, room, side, wanted)
	}
}

// offer puts a clause in the batch of each side on which it may make a point.
func (p *passage) offer(r *Reviews, c *classifier, room *reader, clause int32, features *[Features]float32, wanted []bool) {
	leaning := r.leaning(&p.clauses[clause])
	var anyLogits [2]float32
	for side, lean := range leaning {
		if anyLogits[side] = lean; lean > ruledOut {
			anyLogits[side] += c.logit(c.sides[side].anyOutput, features[:])
		}
	}
	for side, anyLogit := range anyLogits {
		// A subject's words suggest both its complaint and its praise, and the likelier side takes from the other.
		taken := float32(perRival * max(0, anyLogits[1-side]-anyLogit))
		// Sentiment does not outweigh words that are plainly of the other side.
		const plainLead = 1.5
		bareLead := anyLogits[1-side] - leaning[1-side] - (anyLogit - leaning[side])
		if anyLogit -= taken; anyLogit < leastAny || leaning[1-side] > ruledOut && bareLead > plainLead {
			continue
		}
		b := &room.batches[side]
		copy(b.features[len(b.waiting)*Features:], features[:])
		if b.waiting = append(b.waiting, waiting{clause, leaning[side] - taken, anyLogit}); len(b.waiting) == batchClauses {
			p.score(r, c, room, side, wanted)
		}
	}
}

// leaning returns what a clause's rating and sentiment add to the log-odds of a complaint, and of a praise.
func (r *Reviews) leaning(c *clause) [2]float32 {
	rating := float32(perRating * r.rating(int(c.document)))
	if r.readings == nil {
		return [2]float32{-rating, rating}
	}
	// A sentence of several clauses may take both sides.
	score, weight, whole := r.readings[c.sentence].Score, float32(perSentiment), c.Span == r.corpus.Sentences[c.sentence].Span
	if !whole {
		weight /= 2
	}
	leaning := [2]float32{float32(weight*(-score-usualSentiment)) - rating, float32(weight*(score-usualSentiment)) + rating}
	if polarity := r.readings[c.sentence].Polarity; whole && polarity.TakesSide() && float32(polarity)*rating > 0 && max(score, -score) >= sureSentiment {
		leaning[sideIndex(-polarity)] = ruledOut
	}
	return leaning
}

// score empties a side's batch into guesses.
func (p *passage) score(r *Reviews, c *classifier, room *reader, index int, wanted []bool) {
	s, b := &c.sides[index], &room.batches[index]
	if len(b.waiting) == 0 {
		return
	}
	features := matrix.Of(b.features[:len(b.waiting)*Features], Features)
	room.logits.Resize(features.Rows, len(s.layer.Bias))
	s.layer.Apply(room.logits, features)
	for row, w := range b.waiting {
		first := len(p.guesses) + 1
		best := p.guess(c, s, w, features.Row(row), room.logits.Row(row), wanted)
		if read := &p.clauses[w.clause]; index == sideIndex(opinion.Negative) {
			read.tone, read.surest = r.toneOf(read, w.anyLogit, best), leastKept
			for _, g := range p.guesses[first:] {
				read.surest = max(read.surest, g.logit)
			}
			matrix.ToBytes(p.filters[w.clause][:], features.Row(row)[:matrix.Filters])
		}
	}
	b.waiting = b.waiting[:0]
}

// guess adds a clause's likely parents, and their likely children, and returns the bare log-odds of the likeliest.
//
// Each entry is judged alone, so a plain complaint in unfamiliar words may be unlikely for them all, and a
// familiar one likely for several. The odds are moved to where they add up nearer to the chance of any,
// and a parent that is far behind the likeliest loses more: its words are then explained.
func (p *passage) guess(c *classifier, s *side, w waiting, features, logits []float32, wanted []bool) (top float32) {
	const unlisted, mostDown, mostUp, shareOut = 0.1, -1, 0.5, 0.6
	const perLead, usualLead = 0.35, 1
	p.guesses = append(p.guesses, guess{w.clause, int32(s.anyOutput), w.anyLogit})
	var room [32]int
	likely, least, sum := room[:0], leastLogit-w.lean, float32(unlisted)
	for first := 0; first < len(logits); first += matrix.WideLanes {
		for set := matrix.AtLeast((*[matrix.WideLanes]float32)(logits[first:]), least); set != 0; set &= set - 1 {
			if column := first + bits.TrailingZeros64(set); column < len(s.parents) {
				likely = append(likely, column)
			}
		}
	}
	top = least
	for _, column := range likely {
		sum, top = sum+sigmoid(logits[column]), max(top, logits[column])
	}
	shared := w.lean + min(max(mostDown, float32(shareOut*log(sigmoid(w.anyLogit)/sum))), mostUp)
	for _, column := range likely {
		parent, lean := s.parents[column], shared-float32(perLead*max(0, top-logits[column]-usualLead))
		if logits[column]+lean < leastGuess || wanted != nil && !wanted[parent] {
			continue
		}
		p.add(c, w.clause, parent, logits[column]+lean)
		if logits[column]+lean >= leastForChildren {
			p.guessChildren(c, w.clause, parent, features, lean, wanted)
		}
	}
	return top
}

// guessChildren makes siblings compete, since they share most of their words.
func (p *passage) guessChildren(c *classifier, clause int32, parent int, features []float32, lean float32, wanted []bool) {
	const perLead = 0.5
	first, count := parent+1, c.Entries[parent].Children
	if count == 0 || wanted != nil && !slices.Contains(wanted[first:first+count], true) {
		return
	}
	logits := make([]float32, 0, 16)
	for child := range count {
		logits = append(logits, c.logit(first+child, features))
	}
	top := slices.Max(logits)
	for child, logit := range logits {
		if logit += lean - float32(perLead*(top-logit)); logit >= leastGuess && (wanted == nil || wanted[first+child]) {
			p.add(c, clause, first+child, logit)
		}
	}
}

// add also weighs how near a clause is to the entry's examples, which holds in fields that training did not see.
// That counts for more the fewer examples the classifier had.
func (p *passage) add(c *classifier, clause int32, entry int, logit float32) {
	const leastPull, rarePull, rareShare, usualNearness = 2, 6, 0.003, 0.42
	// A grave charge must not rest on a turn of phrase.
	const leastForGrave = 0.4
	pull := leastPull + rarePull*rareShare/(rareShare+c.stored.typical.last(entry))
	near := c.typical(entry).Dot(&p.meanings[clause])
	if logit += float32(pull * (near - usualNearness)); logit >= leastKept && (near >= leastForGrave || !c.Entries[entry].Grave) {
		p.guesses = append(p.guesses, guess{clause, int32(entry), logit})
	}
}
