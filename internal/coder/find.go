package coder

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"sort"
	"sync/atomic"

	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/point"
	"github.com/chorus/chorus/internal/text"
)

// Finder returns the means to find the book's points in some reviews.
func (c *Coder) Finder(r *point.Reviews) point.Finder { return c.finderAmong(r, nil) }

// finderAmong looks only at the sentences that are wanted, or at all if that is nil.
func (c *Coder) finderAmong(r *point.Reviews, wanted []bool) point.Finder {
	b, corpus := c.compiled(), r.Corpus()
	v := newView(corpus, &b.lexicon)
	if b.phrases != nil {
		v.phrases, _ = b.phrases.Match(context.Background(), corpus, 1)
	}
	return func(found []opinion.Annotation, clauses iter.Seq[*point.Clause]) []opinion.Annotation {
		at := newReader(v)
		for clause := range clauses {
			if wanted != nil && !wanted[clause.Sentence] {
				continue
			}
			if at.enter(clause.Sentence); len(clause.Odds) == 0 && len(at.quoted) == 0 {
				continue
			}
			r.Encode(clause)
			at.moveTo(clause)
			for index := range b.codes {
				if logit, makes := c.decide(b, index, at); makes {
					// Log-odds this far apart still tell a plain case from a doubtful one.
					const spread = 2
					own := &b.codes[index]
					found = append(found, opinion.Annotation{
						Entry: own.entry, Span: clause.Span, Sentence: clause.Sentence, Score: float32(own.side) * point.Sigmoid(logit/spread), Polarity: own.side,
					})
				}
			}
		}
		return found
	}
}

// leastForKeyword is the log-odds of a clause's taking a side from which a keyword is enough.
const leastForKeyword = -1

// decide reports whether the clause that a reader is at makes a point, and by what log-odds.
func (c *Coder) decide(b *book, index int, at *reader) (logit float32, makes bool) {
	var isExample, barred bool
	for _, q := range at.quoted {
		isExample = isExample || q.code == index && q.anchor >= 0 && at.clause.From <= q.token && q.token < at.clause.To
		barred = barred || q.code == index && q.anchor < 0
	}
	if !barred {
		logit, makes = c.weigh(b, index, at)
	}
	if !isExample {
		return logit, makes
	}
	if c.traceExample != nil {
		c.traceExample(index, at.clause.Sentence)
	}
	return 1, true
}

// weigh is decide for a clause that the point does not quote.
func (c *Coder) weigh(b *book, index int, at *reader) (logit float32, makes bool) {
	own := &b.codes[index]
	sided := at.sidedOn(own.side)
	if sided == unsided {
		return 0, false
	}
	logit = unsided
	for place, s := range own.statements {
		v := &at.verdict
		if s.judge(v, at, b.weights); c.Trace != nil {
			v.Point, v.Statement, v.Sentence = index, place, at.clause.Sentence
			c.Trace(v)
		}
		logit = max(logit, v.Logit-own.least)
	}
	if sided >= leastForKeyword && at.has(own.keywords) {
		logit = max(logit, 0)
	}
	return logit, logit >= 0 && !at.has(own.barred) && !own.isCountered(at)
}

// A view is a corpus as a book sees it. It is safe for concurrent use.
type view struct {
	corpus  *text.Corpus
	lexicon *lexicon
	// facts is by word id, and is filled in as words are met.
	facts []atomic.Pointer[facts]
	// phrases are the mentions of the book's phrases, in the order of their tokens.
	phrases []opinion.Annotation
}

func newView(corpus *text.Corpus, l *lexicon) *view {
	return &view{corpus: corpus, lexicon: l, facts: make([]atomic.Pointer[facts], len(corpus.Words))}
}

func (v *view) factsOf(id int32) *facts {
	f := v.facts[id].Load()
	if f == nil {
		f = v.lexicon.factsOf(v.corpus.Words[id])
		v.facts[id].Store(f)
	}
	return f
}

// A reader is at one clause of one review, and holds what every statement needs to know of them.
type reader struct {
	*view
	// first and last bound the review's sentences. A very long document is taken as several reviews, so that time stays linear.
	first, last int32
	length      float32
	language    text.Language
	// inReview and inClause say of each of the lexicon's terms how far a word there stands for it.
	inReview, inClause []float32
	quoted             []quoted

	clause  *point.Clause
	filters [matrix.Filters]float32
	likely  []likely
	// sided has the log-odds of a complaint, and of a praise.
	sided    [2]float32
	mentions []opinion.Annotation
	verdict  Verdict
}

// A quoted is a quote that a review has, and the token of its anchor.
type quoted struct {
	*quote
	token int32
}

// A likely is an entry of the catalogue, the chance that a clause makes it, and the root of that.
type likely struct {
	entry        int32
	chance, root float32
}

// unsided stands for log-odds too low to be guessed.
const unsided = -100

func newReader(v *view) *reader {
	return &reader{view: v, inReview: make([]float32, len(v.lexicon.terms)), inClause: make([]float32, len(v.lexicon.terms))}
}

// enter reads the review that a sentence is in, unless the reader is there.
func (r *reader) enter(sentence int32) {
	const mostSentences = 256
	if r.first <= sentence && sentence < r.last {
		return
	}
	corpus := r.corpus
	d := &corpus.Documents[corpus.Sentences[sentence].Document]
	r.first = sentence - (sentence-d.From)%mostSentences
	r.last, r.quoted = min(r.first+mostSentences, d.To), r.quoted[:0]
	review := text.Span{From: corpus.Sentences[r.first].From, To: corpus.Sentences[r.last-1].To}
	r.length, r.language = sqrt(sqrt(float32(review.To-review.From))), cmp.Or(d.Language, text.English)
	r.gather(r.inReview, review)
	if len(r.lexicon.quotes) == 0 {
		return
	}
	whole := text.Span{From: corpus.Sentences[d.From].From, To: corpus.Sentences[d.To-1].To}
	for at := review.From; at < review.To; at++ {
		for _, q := range r.factsOf(corpus.Tokens[at]).quotes {
			if anchor, found := q.at(corpus, whole, at); found {
				r.quoted = append(r.quoted, quoted{q, anchor})
			}
		}
	}
}

func (r *reader) gather(terms []float32, span text.Span) {
	if clear(terms); len(terms) == 0 {
		return
	}
	for _, id := range r.corpus.TokensOf(span) {
		for _, near := range r.factsOf(id).near {
			terms[near.term] = max(terms[near.term], near.by)
		}
	}
}

// moveTo reads a clause of the review that the reader is in.
func (r *reader) moveTo(c *point.Clause) {
	r.clause, r.filters, r.likely, r.sided = c, unitFilters(c), r.likely[:0], [2]float32{unsided, unsided}
	entries := len(point.BuiltinCatalogue().Entries)
	for _, odds := range c.Odds {
		if side := int(odds.Output) - entries; side >= 0 {
			r.sided[side] = odds.Logit
		} else {
			chance := point.Sigmoid(odds.Logit)
			r.likely = append(r.likely, likely{odds.Output, chance, sqrt(chance)})
		}
	}
	r.gather(r.inClause, c.Span)
	from := sort.Search(len(r.phrases), func(index int) bool { return r.phrases[index].From >= c.From })
	to := from
	for to < len(r.phrases) && r.phrases[to].From < c.To {
		to++
	}
	r.mentions = r.phrases[from:to]
}

func (r *reader) sidedOn(side opinion.Polarity) float32 { return r.sided[(side+1)/2] }

func (r *reader) has(phrases opinion.ID) bool {
	return slices.ContainsFunc(r.mentions, func(a opinion.Annotation) bool { return a.Entry == phrases })
}
