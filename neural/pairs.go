package neural

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/neural/internal/tokenizer"
	"github.com/chorus/chorus/neural/internal/transformer"
)

// A pair is a text and one of its summaries, as the model learns them.
type pair struct {
	transformer.Example
	summary string
	// tokens are those of summary that are in Target, from Target[first] on.
	tokens []tokenizer.Token
	first  int
}

// prepare tokenizes the examples, and settles what depends on them and on the model.
func (t *trainer) prepare(ctx context.Context) (err error) {
	if t.style, err = t.model.readStyle(ctx); err != nil {
		return err
	}
	t.plan.Window, t.plan.SummaryWindow = t.model.window(), t.model.longestTarget()
	for _, example := range t.Examples {
		source, cut := t.source(example.Text)
		for _, summary := range example.Summaries {
			if t.addPair(source, summary) && cut {
				t.plan.CutTexts++
			}
		}
	}
	if len(t.pairs) == 0 {
		return errors.New("there is no text with a summary to learn from")
	}
	t.Steps = cmp.Or(t.Steps, int(math.Ceil(t.Epochs*float64(parallel.Count(len(t.pairs), t.Batch)))))
	t.Rate = cmp.Or(t.Rate, 40/float64(t.model.Width*t.model.Width))
	t.plan.Pairs, t.plan.Steps = len(t.pairs), t.Steps
	t.fitStyle()
	return nil
}

// source returns the ids of as much of a text as fits, and whether that is less than all.
func (t *trainer) source(text string) (ids []int32, cut bool) {
	tokens := t.model.tokenizer.Encode(t.style.Prefix + text)
	room := t.model.window() - len(t.model.tokenizer.Frame(nil))
	return t.model.tokenizer.Frame(tokens[:min(len(tokens), room)]), len(tokens) > room
}

func (t *trainer) addPair(source []int32, summary string) (added bool) {
	tokens := t.model.tokenizer.Encode(summary)
	if len(tokens) == 0 {
		return false
	}
	target := t.model.tokenizer.Frame(tokens)
	if !t.UniLM {
		target = slices.Insert(target, 0, t.style.Start)
	}
	first := len(target) - 1 - len(tokens)
	if limit := t.model.longestTarget(); len(target) > limit {
		// The end token goes too, so the model does not learn to stop in mid-sentence.
		target, tokens = target[:limit], tokens[:limit-first]
		t.plan.CutSummaries++
	}
	weights := slices.Repeat([]float32{1}, len(target)-1)
	t.pairs = append(t.pairs, pair{transformer.Example{Source: source, Target: target, Weights: weights}, summary, tokens, first})
	return true
}

// fitStyle replaces the first model's habits with those of the summaries: their
// length, and the shortest n-gram that nine in ten of them never repeat. A name
// such as "#Person1#" is four tokens, so a ban on trigrams would allow it once.
func (t *trainer) fitStyle() {
	t.style.RepetitionPenalty, t.style.EarlyStopping = 0, true // they were tuned for what the model wrote before
	lengths, repeats := make([]int, len(t.pairs)), make([]int, len(t.pairs))
	for i, p := range t.pairs {
		lengths[i], repeats[i] = len(p.Target), longestRepeat(p.Target)
	}
	t.style.MinLength, t.style.MaxLength = percentile(lengths, 5), percentile(lengths, 100)
	t.style.MinLength-- // it is the length before the end token
	t.style.NoRepeat, t.style.LengthPenalty, t.style.Beams = max(3, percentile(repeats, 90)+1), 1, 4
}

// longestRepeat is the length of the longest run of tokens that comes twice.
func longestRepeat(ids []int32) (longest int) {
	for shift := 1; shift < len(ids); shift++ {
		run := 0
		for i := shift; i < len(ids); i++ {
			if run++; ids[i] != ids[i-shift] {
				run = 0
			}
			longest = max(longest, run)
		}
	}
	return longest
}

// percentile sorts values.
func percentile[T cmp.Ordered](values []T, percent int) T {
	slices.Sort(values)
	return values[(len(values)-1)*percent/100]
}

func (t *trainer) examples() []transformer.Example {
	examples := make([]transformer.Example, len(t.pairs))
	for i, p := range t.pairs {
		examples[i] = p.Example
	}
	return examples
}

// A schedule gives each step its batch, which depends on the seed and the step alone.
type schedule struct {
	examples []transformer.Example
	size     int
	seed     uint64
	// batches are those of one epoch.
	epoch   int
	batches [][]transformer.Example
}

func (t *trainer) newSchedule() *schedule {
	return &schedule{examples: t.examples(), size: t.Batch, seed: t.Seed, epoch: -1}
}

func (s *schedule) at(step int) []transformer.Example {
	perEpoch := parallel.Count(len(s.examples), s.size)
	if epoch := step / perEpoch; epoch != s.epoch {
		s.epoch, s.batches = epoch, s.shuffled(rand.New(rand.NewPCG(s.seed, uint64(epoch))))
	}
	return s.batches[step%perEpoch]
}

// shuffled sorts pools of batches by length, so that little of a batch is padding.
func (s *schedule) shuffled(random *rand.Rand) [][]transformer.Example {
	const batchesInPool = 32
	examples := slices.Clone(s.examples)
	random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
	for pool := range slices.Chunk(examples, batchesInPool*s.size) {
		slices.SortStableFunc(pool, func(a, b transformer.Example) int { return cmp.Compare(len(a.Source), len(b.Source)) })
	}
	batches := slices.Collect(slices.Chunk(examples, s.size))
	random.Shuffle(len(batches), func(i, j int) { batches[i], batches[j] = batches[j], batches[i] })
	return batches
}
