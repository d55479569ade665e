package point

import (
	"iter"
	"slices"

	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/text"
)

// A Clause is a part of a sentence as the classifier read it.
type Clause struct {
	text.Span
	Sentence int32
	Meaning  model.Meaning
	// Odds leaves out the outputs that are far from likely.
	Odds []Odds
	// Features are set only by Encode.
	Features [Features]float32
	// Sentiment is its sentence's and Rating its document's, from -1 to 1.
	Sentiment, Rating float32
}

// Odds are the log-odds that a clause makes one of the catalogue's outputs.
type Odds struct {
	Output int32
	Logit  float32
}

// A Finder appends the points that some clauses make, by other means than Rules.
// It is called on several goroutines, and must not keep a Clause.
type Finder func(found []opinion.Annotation, clauses iter.Seq[*Clause]) []opinion.Annotation

// With returns a Matcher that also asks find about each clause, in the same reading.
func (m *Matcher) With(find Finder) *Matcher {
	with := *m
	with.find, with.wanted = find, slices.Repeat([]bool{true}, len(m.wanted))
	return &with
}

// MatchSample is Match for only the sentences that Discover read.
func (m *Matcher) MatchSample(r *Reviews) []opinion.Annotation {
	r.prepare()
	return m.appendMatches(nil, r, r.sampled, m.set.wordsIn(r))
}

// Corpus returns the reviews' text.
func (r *Reviews) Corpus() *text.Corpus { return r.corpus }

// Encode sets the Meaning and Features of a clause from its Span.
func (r *Reviews) Encode(c *Clause) {
	room := readers.Get()
	defer readers.Put(room)
	r.prepare()
	room.numbers = append(r.spelling.AppendPieces(append(room.numbers[:0], model.Boundary), c.Span), model.Boundary)
	room.encode(room.gather(builtin(), room.numbers), c.Features[:], &c.Meaning)
}

// Joins reports a mark, or a word such as "and" or "but", at which a clause may end.
func Joins(word *text.Word) bool { return gapOf(word) != 0 }

// IsVerdict reports the meaning of a word such as "terrible", which says nothing of what is wrong or right.
func IsVerdict(meaning *model.Meaning) bool { return isVerdict(meaning) }

// Typical returns the mean meaning of the examples of an entry of the catalogue.
func Typical(entry int) *model.Meaning { return builtin().typical(entry) }

// Logit returns the classifier's bare log-odds of an output.
func Logit(output int, features *[Features]float32) float32 {
	return builtin().logit(output, features[:])
}

// Head returns the weights of Logit, and then its bias.
func Head(output int) [Features + 1]float32 { return builtin().readHead(output) }

// Sigmoid turns log-odds into a chance, and rounds alike on every machine, as Exp does.
func Sigmoid(logit float32) float32 { return sigmoid(logit) }

// Exp is math.Exp to about one part in a thousand.
func Exp(x float32) float32 { return exp(x) }

// shown yields the clauses of a passage.
func (p *passage) shown(r *Reviews) iter.Seq[*Clause] {
	ends, odds := make([]int32, len(p.clauses)+1), make([]Odds, len(p.guesses))
	for _, g := range p.guesses {
		ends[g.clause+1]++
	}
	for index := range p.clauses {
		ends[index+1] += ends[index]
	}
	// Each clause's start moves on to its end.
	for _, g := range p.guesses {
		odds[ends[g.clause]] = Odds{g.entry, g.logit}
		ends[g.clause]++
	}
	return func(yield func(*Clause) bool) {
		shown, start := new(Clause), int32(0)
		for index := range p.clauses {
			c := &p.clauses[index]
			shown.Span, shown.Sentence, shown.Meaning, shown.Rating = c.Span, c.sentence, p.meanings[index], r.rating(int(c.document))
			shown.Odds, start = odds[start:ends[index]], ends[index]
			if r.readings != nil {
				shown.Sentiment = r.readings[c.sentence].Score
			}
			if !yield(shown) {
				return
			}
		}
	}
}
