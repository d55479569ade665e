package point

import (
	"cmp"
	"slices"

	"github.com/chorus/chorus/internal/text"
)

// A term is a stem that is no stop word, and where a sample uses it.
type term struct {
	// word is the first that has the stem.
	word    *text.Word
	clauses []int32
}

// terms are those of a sample, in order of first use.
type terms struct {
	all []term
	// of has for each word id 1 more than its term's index, or 0 or less if it has none.
	of []int32
	// used has the index of each term in the text, and starts the place in it of each clause, and then of the end.
	used, starts []int32
}

func (t *terms) in(clause int32) []int32 { return t.used[t.starts[clause]:t.starts[clause+1]] }

// terms indexes the sample the first time that it is called. Most small groups never need it.
func (s *sample) terms() *terms {
	if s.indexed != nil {
		return s.indexed
	}
	t := s.listTerms()
	uses, room := make([]int32, len(t.all)), make([]int32, len(t.used))
	for _, index := range t.used {
		uses[index]++
	}
	for index, count := range uses {
		t.all[index].clauses, room = room[:0:count], room[count:]
	}
	for clause := range int32(len(s.clauses)) {
		for _, index := range t.in(clause) {
			if list := &t.all[index].clauses; len(*list) == 0 || (*list)[len(*list)-1] != clause {
				*list = append(*list, clause)
			}
		}
	}
	s.indexed, s.tallies = t, make([]float32, len(t.all))
	return t
}

// listTerms returns the terms without their clauses.
func (s *sample) listTerms() *terms {
	tokens, used := 0, int32(0)
	for index := range s.clauses {
		tokens += int(s.clauses[index].To - s.clauses[index].From)
	}
	t := &terms{of: make([]int32, len(s.corpus.Words)), used: make([]int32, tokens), starts: make([]int32, len(s.clauses)+1)}
	expected := min(len(t.of), tokens) / 3
	places := make(map[string]int32, expected)
	t.all = make([]term, 0, expected)
	for index := range s.clauses {
		for _, id := range s.corpus.TokensOf(s.clauses[index].Span) {
			if t.of[id] == 0 {
				if word := s.corpus.Words[id]; word.Stop || word.Kind != text.Letters {
					t.of[id] = -1
				} else if t.of[id] = places[word.Stem]; t.of[id] == 0 {
					t.all = append(t.all, term{word: word})
					t.of[id], places[word.Stem] = int32(len(t.all)), int32(len(t.all))
				}
			}
			// The next word overwrites a stop word. A branch here would be guessed wrong half the time.
			t.used[used] = t.of[id] - 1
			used += min(t.of[id], 0) + 1
		}
		t.starts[index+1] = used
	}
	t.used = t.used[:used]
	return t
}

// A termShare is a term's index, and the part of its clauses that are of some kind.
type termShare struct {
	term  int32
	share float32
}

// sharesOfTerms takes the log-odds, and a shift to them, that each of some clauses is of a kind. It returns the terms
// with the most such clauses, of those that have at least some share. One clause shows nothing.
func (s *sample) sharesOfTerms(guesses []guess, shift, least float32) (shares []termShare) {
	const most, discount = 16, 0.7
	t := s.terms()
	var met []int32
	for _, g := range guesses {
		added := sigmoid(g.logit + shift)
		for _, index := range t.in(g.clause) {
			if s.tallies[index] == 0 {
				met = append(met, index)
			}
			s.tallies[index] += added
		}
	}
	for _, index := range met {
		if share := (s.tallies[index] - discount) / float32(len(t.all[index].clauses)+1); share >= least {
			shares = append(shares, termShare{index, min(share, 1)})
		}
	}
	slices.SortStableFunc(shares, func(a, b termShare) int { return cmp.Compare(s.tallies[b.term], s.tallies[a.term]) })
	for _, index := range met {
		s.tallies[index] = 0
	}
	return shares[:min(len(shares), most)]
}
