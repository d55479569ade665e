package coder

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/chorus/chorus/codebook"
	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/point"
	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/text"
)

// A lesson is what a statement's examples have in common.
type lesson struct {
	trust, odds, alike float32
	centre             model.Meaning
	filters            [][matrix.Filters]float32
}

func newLesson(examples []*cited) *lesson {
	const halfTrust, surest = 2, 4
	count := float32(len(examples))
	l := &lesson{trust: count / (count + halfTrust)}
	for _, e := range examples {
		l.centre.Add(1/count, &e.Meaning)
		l.odds, l.filters = l.odds+min(max(e.logit, -surest), surest)/count, append(l.filters, unitFilters(&e.Clause))
	}
	l.alike = l.centre.Normalize()
	return l
}

func (l *lesson) signal(signals *Signals, at *reader, byWords float32) {
	*signals = Signals{
		0: 1, namedOdds: byWords, trust: l.trust, trustedOdds: l.trust * byWords,
		examplesOdds: l.trust * l.odds, examplesAlike: l.trust * l.alike, nearExamples: l.trust * l.centre.Dot(&at.clause.Meaning),
	}
	for index := range l.filters {
		signals[nearestExample] = max(signals[nearestExample], matrix.Dot(l.filters[index][:], at.filters[:]))
	}
}

// A cited is a clause of an example or a counter-example, with the statement that it comes nearest to making.
type cited struct {
	point.Clause
	statement *statement
	logit     float32
}

// A quote is the words of an example or a counter-example, by which its own review is known.
type quote struct {
	code  int
	words []string
	// anchor is the place of the word at which an example makes its point, and is -1 for a counter-example.
	anchor int
}

// fewestQuoted is the number of words from which a text is taken to be of one review.
const fewestQuoted = 4

// learn gives a point its examples and counter-examples. It returns those of the latter that are only a phrase.
func (b *book) learn(index int, p codebook.Point, analyzer *text.Analyzer) (short []string) {
	if len(p.Examples)+len(p.CounterExamples) == 0 {
		return nil
	}
	own := &b.codes[index]
	r, clauses := b.read(own, analyze(analyzer, slices.Concat(p.Examples, p.CounterExamples)))
	corpus, chosen := r.Corpus(), mostTelling(clauses[:len(p.Examples)])
	for document, e := range chosen {
		if e != nil {
			b.lexicon.addQuote(index, corpus, document, e.From)
		}
	}
	b.teach(own, r, slices.DeleteFunc(chosen, func(e *cited) bool { return e == nil }))
	for at, typed := range p.CounterExamples {
		if words := b.lexicon.addQuote(index, corpus, len(p.Examples)+at, -1); words < fewestQuoted {
			short = append(short, typed)
		}
		// Of a long review, only what could be taken for the point is a warning.
		const mistakable = -1.5
		for rank, c := range slices.SortedStableFunc(slices.Values(clauses[len(p.Examples)+at]), surestFirst) {
			if rank == 0 || c.logit >= mistakable {
				own.counters = append(own.counters, b.counterOf(own, corpus, c))
			}
		}
	}
	return short
}

func surestFirst(a, b *cited) int { return cmp.Compare(b.logit, a.logit) }

// read returns each text's clauses, as if from a review that leans to the point's side.
func (b *book) read(own *code, corpus *text.Corpus) (*point.Reviews, [][]*cited) {
	const usualRating, unmatched = 0.5, -10
	ctx := context.Background()
	readings, _ := sentiment.Judge{Model: sentiment.Builtin()}.Judge(ctx, corpus, nil, nil, 1)
	r := point.NewReviews(corpus, readings, func(int) float32 { return usualRating * float32(own.side) })
	all := make([][]*cited, len(corpus.Documents))
	// The lexicon is still growing, so what this learns of words is not kept.
	at := newReader(newView(corpus, &lexicon{terms: b.lexicon.terms}))
	_, _ = point.NewMatcher().With(func(_ []opinion.Annotation, clauses iter.Seq[*point.Clause]) []opinion.Annotation {
		for clause := range clauses {
			c, document := &cited{Clause: *clause, logit: unmatched}, corpus.Sentences[clause.Sentence].Document
			r.Encode(&c.Clause)
			at.enter(c.Sentence)
			at.moveTo(&c.Clause)
			for _, s := range own.statements {
				var v Verdict
				if s.judge(&v, at, b.weights); c.statement == nil || v.Logit > c.logit {
					c.statement, c.logit = s, v.Logit
				}
			}
			all[document] = append(all[document], c)
		}
		return nil
	}).Match(ctx, r, 1)
	return r, all
}

// mostTelling returns of each example the clause that best makes the point and is most like the other examples, or nil.
func mostTelling(examples [][]*cited) []*cited {
	const perLikeness, mostCompared = 4, 12
	chosen := make([]*cited, len(examples))
	for index, clauses := range examples {
		slices.SortStableFunc(clauses, surestFirst)
		examples[index] = clauses[:min(len(clauses), mostCompared)]
	}
	for index, clauses := range examples {
		var best float32
		for _, c := range clauses {
			merit := c.logit
			for at, others := range examples {
				var nearest float32
				for _, other := range others {
					nearest = max(nearest, c.Meaning.Dot(&other.Meaning))
				}
				if at != index {
					merit += perLikeness * nearest / float32(len(examples)-1)
				}
			}
			if chosen[index] == nil || merit > best {
				chosen[index], best = c, merit
			}
		}
	}
	return chosen
}

// teach gives each statement the examples that are nearest to it. One that is a lone sentence, and that the statements
// plainly miss, says what they do not, so it becomes one too. So do all, if the statements miss every one by far.
func (b *book) teach(own *code, r *point.Reviews, examples []*cited) {
	const missed, farMissed, exampleDoubt, mostAdded = -2, -3, 2, 10
	allMissed := !slices.ContainsFunc(examples, func(e *cited) bool { return e.logit > farMissed })
	for _, s := range own.statements {
		if taught := slices.DeleteFunc(slices.Clone(examples), func(e *cited) bool { return e.statement != s }); len(taught) > 0 {
			s.lesson = newLesson(taught)
		}
	}
	stated := len(own.statements)
	for _, e := range examples {
		own.examples = append(own.examples, e.Meaning)
		d := r.Corpus().Documents[r.Corpus().Sentences[e.Sentence].Document]
		if (allMissed || d.To == d.From+1 && e.logit < own.least+missed) && len(own.statements) < stated+mostAdded {
			s := b.newStatement(r, e.Span, own.side)
			s.doubt, own.statements = exampleDoubt, append(own.statements, s)
		}
	}
}

// addQuote takes the token at which an example makes its point, or -1. It returns the number of words.
func (l *lexicon) addQuote(code int, corpus *text.Corpus, document int, anchor int32) int {
	q, d := &quote{code: code, anchor: -1}, corpus.Documents[document]
	if d.From == d.To {
		return 0
	}
	for at := corpus.Sentences[d.From].From; at < corpus.Sentences[d.To-1].To; at++ {
		if at == anchor {
			q.anchor = len(q.words)
		}
		if word := corpus.Words[corpus.Tokens[at]]; word.Kind != text.Punctuation {
			q.words = append(q.words, word.Text)
		}
	}
	if len(q.words) > 0 {
		if l.quotes == nil {
			l.quotes = map[string][]*quote{}
		}
		l.quotes[q.words[0]] = append(l.quotes[q.words[0]], q)
	}
	return len(q.words)
}

// at reports whether a review has the quote from a token on, and the token of its anchor. A short one must be the whole review.
func (q *quote) at(corpus *text.Corpus, review text.Span, from int32) (anchor int32, found bool) {
	matched := 0
	for at := from; at < review.To && matched < len(q.words); at++ {
		if word := corpus.Words[corpus.Tokens[at]]; word.Kind != text.Punctuation {
			if word.Text != q.words[matched] {
				return 0, false
			}
			if matched == q.anchor {
				anchor = at
			}
			matched++
		}
	}
	if matched < len(q.words) || matched >= fewestQuoted {
		return anchor, matched == len(q.words)
	}
	for _, id := range corpus.TokensOf(review) {
		if corpus.Words[id].Kind != text.Punctuation {
			if matched--; matched < 0 {
				break
			}
		}
	}
	return anchor, matched == 0
}

// A counter is a clause of a counter-example, and the term that most sets it apart from the point, or -1.
type counter struct {
	meaning model.Meaning
	term    int32
}

func (b *book) counterOf(own *code, corpus *text.Corpus, c *cited) counter {
	found, most := counter{c.Meaning, -1}, float32(0)
	for _, w := range b.lexicon.termsOf(corpus, c.Span, 0) {
		t := &b.lexicon.terms[w.term]
		if apart := t.weight * (1 - own.nearness(&t.meaning)); apart > most {
			found.term, most = w.term, apart
		}
	}
	return found
}

// nearness is the cosine of a meaning with the nearest of a point's statements and examples.
func (own *code) nearness(meaning *model.Meaning) (near float32) {
	for _, s := range own.statements {
		near = max(near, s.meaning.Dot(meaning))
	}
	for index := range own.examples {
		near = max(near, own.examples[index].Dot(meaning))
	}
	return near
}

// isCountered reports a clause that is more like a counter-example than like the point. It must be
// nearly the same, or be much alike and have a word for what sets the counter-example apart.
func (own *code) isCountered(at *reader) bool {
	const same, alike, hasWord = 0.9, 0.68, 0.4
	for index := range own.counters {
		c := &own.counters[index]
		near := c.meaning.Dot(&at.clause.Meaning)
		if (near >= same || near >= alike && c.term >= 0 && at.inClause[c.term] >= hasWord) && near > own.nearness(&at.clause.Meaning) {
			return true
		}
	}
	return false
}
