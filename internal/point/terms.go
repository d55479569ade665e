package point

import (
	"cmp"
	"slices"

	"github.com/chorus/chorus/internal/text"
)

// A term is a stem that is no stop word, and where a pool uses it.
type term struct {
	// word is the first that has the stem.
	word    *text.Word
	clauses []int32
	// uses counts it in the whole sample, on either side or none.
	uses int32
}

// terms are those of a pool, in order of first use.
type terms struct {
	all []term
	// of has for each word id 1 more than its term's index, or 0 if it has none.
	of []int32
	// used has the indexes of each clause's terms, and starts the place in it of each clause of the sample, and then of the end.
	used, starts []int32
	// tallies is room for each term, and is left at zeros.
	tallies []tally
}

type tally struct {
	chance  float32
	clauses int32
}

func (t *terms) in(clause int32) []int32 { return t.used[t.starts[clause]:t.starts[clause+1]] }

// terms indexes the pool the first time that it is called.
func (p *pool) terms() *terms {
	if p.indexed != nil {
		return p.indexed
	}
	t := p.listTerms()
	uses, room := make([]int32, len(t.all)), make([]int32, len(t.used))
	for _, index := range t.used {
		uses[index]++
	}
	for index, count := range uses {
		t.all[index].clauses, room = room[:0:count], room[count:]
	}
	for _, g := range p.guesses {
		for _, index := range t.in(g.clause) {
			t.all[index].clauses = append(t.all[index].clauses, g.clause)
		}
	}
	for index := range p.clauses {
		for _, id := range p.corpus.TokensOf(p.clauses[index].Span) {
			if number := t.of[id]; number > 0 {
				t.all[number-1].uses++
			}
		}
	}
	p.indexed, t.tallies = t, make([]tally, len(t.all))
	return t
}

// listTerms returns the terms without their clauses.
func (p *pool) listTerms() *terms {
	const termsInClause = 5
	t := &terms{of: make([]int32, len(p.corpus.Words)), used: make([]int32, 0, termsInClause*len(p.guesses)), starts: make([]int32, len(p.clauses)+1)}
	expected := min(len(t.of)/3, 2*len(p.guesses))
	places := make(map[string]int32, expected)
	t.all = make([]term, 0, expected)
	for _, g := range p.guesses {
		start := len(t.used)
		for _, id := range p.corpus.TokensOf(p.clauses[g.clause].Span) {
			if !p.cutter.isTerm(id) {
				continue
			}
			if t.of[id] == 0 {
				word := p.corpus.Words[id]
				if t.of[id] = places[word.Stem]; t.of[id] == 0 {
					t.all = append(t.all, term{word: word})
					t.of[id], places[word.Stem] = int32(len(t.all)), int32(len(t.all))
				}
			}
			if !slices.Contains(t.used[start:], t.of[id]-1) {
				t.used = append(t.used, t.of[id]-1)
			}
		}
		t.starts[g.clause+1] = int32(len(t.used))
	}
	for clause := range p.clauses {
		t.starts[clause+1] = max(t.starts[clause+1], t.starts[clause])
	}
	return t
}

// A termShare is a term's index, and the part of its clauses that are of some kind.
type termShare struct {
	term  int32
	share float32
}

// sharesOfTerms takes the chance that each of some clauses is of a kind, and how to make a term's share of their sum.
// It returns the terms that tell most, of those that have at least some share. One clause shows nothing.
func (p *pool) sharesOfTerms(guesses []guess, chance func(logit float32) float32, shareOf func(tally float32, t *term) float32, least float32) (shares []termShare) {
	const most = 16
	t := p.terms()
	var met []int32
	for _, g := range guesses {
		added := chance(g.logit)
		for _, index := range t.in(g.clause) {
			if t.tallies[index].clauses == 0 {
				met = append(met, index)
			}
			t.tallies[index].chance += added
			t.tallies[index].clauses++
		}
	}
	for _, index := range met {
		if share := shareOf(t.tallies[index].chance, &t.all[index]); share >= least && t.tallies[index].clauses > 1 {
			shares = append(shares, termShare{index, min(share, 1)})
		}
	}
	if len(shares) > most {
		slices.SortFunc(shares, func(a, b termShare) int {
			return cmp.Or(cmp.Compare(b.share*t.tallies[b.term].chance, a.share*t.tallies[a.term].chance), cmp.Compare(a.term, b.term))
		})
	}
	for _, index := range met {
		t.tallies[index] = tally{}
	}
	return shares[:min(len(shares), most)]
}
