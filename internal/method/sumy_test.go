package method

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// counts returns how often some sentences use each of madeUpWords.
func (g plainGroup) counts(sentences ...int) []float64 {
	counts := make([]float64, len(madeUpWords))
	for _, i := range sentences {
		for _, word := range g.words(i) {
			counts[slices.Index(madeUpWords, word)]++
		}
	}
	return counts
}

func (g plainGroup) probabilities() []float64 {
	var all []int
	for i := range g {
		all = append(all, i)
	}
	p := g.counts(all...)
	total := plainSum(p)
	for w := range p {
		p[w] /= total
	}
	return p
}

// lsa turns the rows of A until they are orthogonal (Hestenes, 1958), which leaves ΣVᵀ.
func (g plainGroup) lsa(sentence int, _ []int) (length float64) {
	var a [][]float64
	for w, p := range g.probabilities() {
		if p > 0 {
			a = append(a, make([]float64, len(g)))
			for i := range g {
				a[len(a)-1][i] = 0.4 + 0.6*g.counts(i)[w]/slices.Max(g.counts(i))
			}
		}
	}
	for range 8 {
		for i, x := range a {
			for _, y := range a[:i] {
				var xx, yy, xy float64
				for k := range x {
					xx, yy, xy = xx+x[k]*x[k], yy+y[k]*y[k], xy+x[k]*y[k]
				}
				sin, cos := math.Sincos(math.Atan2(2*xy, yy-xx) / 2)
				for k := range x {
					x[k], y[k] = cos*x[k]-sin*y[k], sin*x[k]+cos*y[k]
				}
			}
		}
	}
	for _, row := range a {
		length = math.Hypot(length, row[sentence])
	}
	return length
}

func (g plainGroup) luhn(sentence int, _ []int) (best float64) {
	marks, all := "", strings.Fields(strings.Join(g, " "))
	for word := range strings.FieldsSeq(g[sentence]) {
		if first := slices.Index(all, word); slices.Contains(madeUpWords, word) && slices.Contains(all[first+1:], word) {
			marks += "x"
		} else {
			marks += "-"
		}
	}
	for cluster := range strings.SplitSeq(marks, "----") {
		if n := float64(strings.Count(cluster, "x")); n > 1 {
			best = max(best, n*n/float64(len(strings.Trim(cluster, "-"))))
		}
	}
	return best
}

func (g plainGroup) sumBasic(sentence int, summary []int) (mean float64) {
	used, own := g.counts(summary...), g.counts(sentence)
	for w, p := range g.probabilities() {
		mean += own[w] * math.Pow(p, math.Exp2(used[w])) / plainSum(own)
	}
	return mean
}

func (g plainGroup) kl(sentence int, summary []int) (closeness float64) {
	q := g.counts(append(slices.Clip(summary), sentence)...)
	for w, p := range g.probabilities() {
		if q[w] > 0 {
			closeness -= p * math.Log(p/(q[w]/plainSum(q)))
		}
	}
	return closeness
}

func TestSumysMethodsAgreeWithDenseOnes(t *testing.T) {
	for name, score := range map[string]func(plainGroup, int, []int) float64{
		"lsa": plainGroup.lsa, "luhn": plainGroup.luhn, "sumbasic": plainGroup.sumBasic, "kl": plainGroup.kl,
	} {
		for seed := range uint64(8) {
			g := plainGroup(slices.Compact(slices.Sorted(slices.Values(madeUpSentences(rand.New(rand.NewPCG(seed, 1)), 5+int(seed))))))
			g[0] = "The screen cord of the of lamp of the of the cord cord is it."
			result := runMethod(t, name, inputOf(t, Budget{Sentences: 4}, g...))
			for round, chosen := range result.Chosen {
				scores := make([]float64, len(g))
				for i := range g {
					if scores[i] = math.Inf(-1); !slices.Contains(result.Chosen[:round], i) {
						scores[i] = score(g, i, result.Chosen[:round])
					}
				}
				best := slices.Max(scores)
				if scores[chosen] < best-1e-12 {
					t.Errorf("%s, seed %d, round %d: chose %d of %v", name, seed, round, chosen, scores)
				}
				if round == 0 && !slices.EqualFunc(result.Scores, scores, func(got, want float64) bool { return math.Abs(got-max(want, 0)/best) < 1e-9 }) {
					t.Errorf("%s, seed %d: scores are %v, want %v in proportion", name, seed, result.Scores, scores)
				}
			}
		}
	}
}

func TestALongGreedySummaryIsFilledUpAndSaysSo(t *testing.T) {
	for _, name := range []string{"sumbasic", "kl"} {
		result := runMethod(t, name, inputOf(t, Budget{Ratio: 0.5}, madeUpSentences(rand.New(rand.NewPCG(1, 1)), 4*mostRounds)...))
		if len(result.Chosen) != 2*mostRounds || result.Note == "" {
			t.Errorf("%s chose %d sentences, with the note %q", name, len(result.Chosen), result.Note)
		}
	}
}
