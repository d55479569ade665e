package neural

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
)

// A beam is a summary in the making.
type beam struct {
	// tokens begins with the start token.
	tokens         []int32
	logProbability float32
}

// A candidate is a beam and the token that might follow it.
type candidate struct {
	parent         int
	token          int32
	logProbability float32
}

// A stepFunc extends beams by a token each, and returns their log-probabilities for the next.
type stepFunc func(parents []int, tokens []int32) ([][]float32, error)

// search is beam search as Python's transformers does it. It returns the finished
// summary with the best log-probability / length^s.LengthPenalty. One beam makes it greedy.
func search(ctx context.Context, next stepFunc, s style) ([]int32, error) {
	beams, parents, last := []beam{{tokens: []int32{s.Start}}}, []int{0}, []int32{s.Start}
	var best []int32
	var finished []float64 // their scores, from the least
	for length := 1; len(beams) > 0 && !s.done(finished, beams[0]); length++ {
		scores, err := next(parents, last)
		if err := errors.Join(err, ctx.Err()); err != nil {
			return nil, err
		}
		var kept []beam
		parents, last = nil, nil
		for rank, c := range s.candidates(beams, scores) {
			tokens := append(slices.Clip(beams[c.parent].tokens), c.token)
			ends := c.token == s.end || len(tokens) >= s.MaxLength
			if ends && rank < s.Beams {
				score := s.score(c.logProbability, length)
				if len(finished) == 0 || score > finished[len(finished)-1] {
					best = tokens
				}
				finished = append(finished, score)
				slices.Sort(finished)
			} else if !ends && len(kept) < s.Beams {
				kept, parents, last = append(kept, beam{tokens, c.logProbability}), append(parents, c.parent), append(last, c.token)
			}
		}
		beams = kept
	}
	if best == nil {
		return nil, errors.New("the model gives no token a probability; its weights are damaged")
	}
	return best, nil
}

func (s style) score(logProbability float32, length int) float64 {
	return float64(logProbability) / math.Pow(float64(length), s.LengthPenalty)
}

// done reports whether s.Beams summaries are finished and, without early stopping, the likeliest beam cannot displace one.
func (s style) done(finished []float64, likeliest beam) bool {
	if len(finished) < s.Beams || s.Beams == 1 || s.EarlyStopping == true {
		return len(finished) >= s.Beams
	}
	length := len(likeliest.tokens) - 1
	if s.EarlyStopping == "never" && s.LengthPenalty > 0 {
		length = s.MaxLength - 1
	}
	return s.score(likeliest.logProbability, length) <= finished[len(finished)-s.Beams]
}

// candidates returns the likeliest ways on, best first: twice as many as there
// are beams, so that enough remain even if every beam may end.
func (s style) candidates(beams []beam, scores [][]float32) []candidate {
	if len(beams[0].tokens) == 1 && s.ForcedFirst != nil {
		return []candidate{{token: *s.ForcedFirst}}
	}
	var top []candidate
	floor := float32(math.Inf(-1))
	for parent, b := range beams {
		s.forbid(b.tokens, scores[parent])
		for token, score := range scores[parent] {
			if score += b.logProbability; score > floor {
				at := len(top)
				for at > 0 && top[at-1].logProbability < score {
					at--
				}
				if top = slices.Insert(top, at, candidate{parent, int32(token), score}); len(top) >= 2*s.Beams {
					top = top[:2*s.Beams]
					floor = top[len(top)-1].logProbability
				}
			}
		}
	}
	return top
}

// penalisesLogits reports whether the search needs logits. transformers penalises
// those when it is greedy, and log-probabilities when it has beams.
func (s style) penalisesLogits() bool { return s.Beams == 1 && cmp.Or(s.RepetitionPenalty, 1) != 1 }

// forbid rules out an early end and the tokens that would repeat an n-gram, and penalises other repeats.
func (s style) forbid(tokens []int32, scores []float32) {
	never := float32(math.Inf(-1))
	for i, token := range tokens {
		switch {
		case s.RepetitionPenalty <= 0 || slices.Index(tokens, token) < i:
		case scores[token] < 0:
			scores[token] *= s.RepetitionPenalty
		default:
			scores[token] /= s.RepetitionPenalty
		}
	}
	if len(tokens) < s.MinLength {
		scores[s.end] = never
	}
	for n, i := s.NoRepeat, 0; n > 0 && i+n <= len(tokens); i++ {
		if slices.Equal(tokens[i:i+n-1], tokens[len(tokens)-n+1:]) {
			scores[tokens[i+n-1]] = never
		}
	}
}
