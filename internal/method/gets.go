package method

import (
	"cmp"
	"context"
	"slices"

	"github.com/chorus/chorus/internal/graph"
	"github.com/chorus/chorus/internal/wordbag"
)

// The parameters of the GETS paper's Table 6, and a cap for its loop.
const (
	getsDamping, getsAlpha, getsTolerance = 0.8, 0.6, 1e-5
	getsRounds                            = 200
)

// gets is Algorithm 1 of Verma et al., "Graph-Based Extractive Text
// Summarization Sentence Scoring Scheme for Big Data Applications" (2023).
// Sentences and words rank each other until the ranks settle.
func (in *Input) gets(ctx context.Context, w graph.Operator) ([]float64, error) {
	damping, alpha := cmp.Or(in.Params.Damping, getsDamping), valueOr(in.Params.Alpha, getsAlpha)
	bag, n := in.Bag(), w.Len()
	rank, walk, share := slices.Repeat([]float64{1}, n), make([]float64, n), make([]float64, n)
	degree, typeScore := graph.Degree(w), in.typeScores()
	wordScore, presence := make([]float64, len(bag.Names)), make([]float64, len(bag.Names))
	sc := newTermShares(bag)
	sc.sumByTerm(presence, rank)

	for range getsRounds {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		// Eq. 6: a step of the random walk.
		for i, d := range degree {
			if d > 0 {
				share[i] = rank[i] / d
			}
		}
		w.Apply(walk, share)
		for i := range walk {
			walk[i] = 1 - damping + damping*walk[i]
		}
		// Eq. 7 and 11: a word scores the mean of its sentences, and its type.
		sc.sumByTerm(wordScore, walk)
		for term := range wordScore {
			wordScore[term] = wordScore[term]/presence[term] + typeScore[term]
		}
		// Eq. 12 and 13: a sentence mixes its walk with the mean of its words.
		moved := 0.0
		for i := range rank {
			next := alpha*walk[i] + (1-alpha)*sc.meanOfTerms(i, wordScore)
			moved += (next - rank[i]) * (next - rank[i])
			rank[i] = next
		}
		if moved < cmp.Or(in.Params.Tolerance, getsTolerance) {
			break
		}
	}
	return rank, nil
}

// typeScores is Eq. 8 to 10: a term's share of the uses of all nouns, plus its
// share of the uses of all keywords.
func (in *Input) typeScores() []float64 {
	bag, nounOf := in.Bag(), in.nouns()
	isKeyword := rakeKeywords(in.Corpus, bag)
	asNoun, asKeyword := make([]float64, len(bag.Names)), make([]float64, len(bag.Names))
	var nouns, keywords float64
	for _, word := range in.Corpus.Tokens {
		if term := nounOf[word]; term >= 0 {
			asNoun[term]++
			nouns++
		}
		if term := bag.TermOf[word]; term >= 0 && isKeyword[term] {
			asKeyword[term]++
			keywords++
		}
	}
	for term := range asNoun {
		asNoun[term] = asNoun[term]/max(nouns, 1) + asKeyword[term]/max(keywords, 1)
	}
	return asNoun
}

// termShares is SC, the counts with each sentence's scaled to sum to 1 (Eq. 14).
type termShares struct {
	bag *wordbag.Bag
	// uses is each sentence's sum of counts, or 1 where that is 0.
	uses []float64
}

func newTermShares(bag *wordbag.Bag) termShares {
	sc := termShares{bag, make([]float64, bag.Len())}
	for i := range sc.uses {
		_, counts := bag.Row(i)
		for _, count := range counts {
			sc.uses[i] += float64(count)
		}
		sc.uses[i] = max(sc.uses[i], 1)
	}
	return sc
}

// sumByTerm sets dst to SCᵀ·v.
func (sc termShares) sumByTerm(dst, v []float64) {
	clear(dst)
	for i, uses := range sc.uses {
		terms, counts := sc.bag.Row(i)
		perUse := v[i] / uses
		for k, term := range terms {
			dst[term] += perUse * float64(counts[k])
		}
	}
}

// meanOfTerms returns a sentence's entry of SC·scores.
func (sc termShares) meanOfTerms(sentence int, scores []float64) (sum float64) {
	terms, counts := sc.bag.Row(sentence)
	for k, term := range terms {
		sum += scores[term] * float64(counts[k])
	}
	return sum / sc.uses[sentence]
}
