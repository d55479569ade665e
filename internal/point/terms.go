package point

import (
	"cmp"
	"slices"

	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/wordbag"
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
	if p.indexed == nil {
		p.indexed = p.listTerms()
		p.indexed.listClauses(p.guesses)
	}
	return p.indexed
}

// listTerms returns the terms without their clauses.
func (p *pool) listTerms() *terms {
	const termsInClause = 5
	stemOf, stems := wordbag.ByStem.Terms(p.corpus)
	t := &terms{all: make([]term, 0, min(stems, 2*len(p.guesses))), used: make([]int32, 0, termsInClause*len(p.guesses)), starts: make([]int32, 1, len(p.clauses)+1)}
	// termOf has for each stem 1 more than its term's index.
	termOf, uses := matrix.Zeros[int32](stems), matrix.Zeros[int32](len(stemOf))
	guesses := p.guesses
	for index := range p.clauses {
		tokens := p.corpus.TokensOf(p.clauses[index].Span)
		for _, id := range tokens {
			uses[id]++
		}
		if len(guesses) > 0 && int(guesses[0].clause) == index {
			guesses = guesses[1:]
			for _, id := range tokens {
				if !p.cutter.isTerm(id) {
					continue
				}
				number := &termOf[stemOf[id]]
				if *number == 0 {
					t.all = append(t.all, term{word: p.corpus.Words[id]})
					*number = int32(len(t.all))
				}
				if !slices.Contains(t.used[t.starts[index]:], *number-1) {
					t.used = append(t.used, *number-1)
				}
			}
		}
		t.starts = append(t.starts, int32(len(t.used)))
	}
	for id, stem := range stemOf {
		if p.cutter.isTerm(int32(id)) && termOf[stem] > 0 {
			t.all[termOf[stem]-1].uses += uses[id]
		}
	}
	return t
}

func (t *terms) listClauses(guesses []guess) {
	t.tallies = matrix.Zeros[tally](len(t.all))
	for _, index := range t.used {
		t.tallies[index].clauses++
	}
	room := make([]int32, len(t.used))
	for index, count := range t.tallies {
		t.all[index].clauses, room = room[:0:count.clauses], room[count.clauses:]
	}
	for _, g := range guesses {
		for _, index := range t.in(g.clause) {
			t.all[index].clauses = append(t.all[index].clauses, g.clause)
		}
	}
	clear(t.tallies)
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
	met := make([]int32, 0, 256)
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
