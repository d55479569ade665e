package neural

import (
	"cmp"
	"context"
	"slices"

	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/neural/internal/tokenizer"
)

// batchTokens is enough for matrix products to run at full speed, and few enough to stay in cache.
const batchTokens = 512

// A passage is a text, or one window of a text too long for the model.
type passage struct {
	text   int
	tokens []tokenizer.Token
	ids    []int32
	// share is its part of the text's tokens, by which its result counts.
	share float64
}

// passages cuts texts into windows of equal size, so that nothing is left unread.
func (m *model) passages(texts []string, window int) []passage {
	var all []passage
	for i, text := range texts {
		tokens := m.tokenizer.Encode(text)
		if len(tokens) == 0 {
			all = append(all, passage{i, nil, m.tokenizer.Frame(nil), 1})
			continue
		}
		count := parallel.Count(len(tokens), window-2)
		for part := range slices.Chunk(tokens, parallel.Count(len(tokens), count)) {
			all = append(all, passage{i, part, m.tokenizer.Frame(part), float64(len(part)) / float64(len(tokens))})
		}
	}
	return all
}

// inTurn runs work once fewer runs are going on than the model allows.
func (m *model) inTurn(ctx context.Context, work func() error) error {
	select {
	case m.turns <- struct{}{}:
		defer func() { <-m.turns }()
		if ctx.Err() == nil {
			return work()
		}
	case <-ctx.Done():
	}
	return ctx.Err()
}

// each calls work for 0 to n-1, side by side, and returns the first error in that order.
func (m *model) each(ctx context.Context, n int, work func(i int) error) error {
	errs := make([]error, n)
	parallel.Chunks(n, 1, cap(m.turns), func(i, _, _ int) { errs[i] = m.inTurn(ctx, func() error { return work(i) }) })
	return cmp.Or(errs...)
}

// inBatches runs passages in batches of like length, which depend on their
// content and not on their order, and returns the result of each.
func (m *model) inBatches(ctx context.Context, passages []passage, run func(sequences [][]int32) ([][]float32, error)) ([][]float32, error) {
	order := make([]int, len(passages))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int {
		a, b := passages[i].ids, passages[j].ids
		return cmp.Or(cmp.Compare(len(b), len(a)), slices.Compare(a, b))
	})
	var batches [][]int
	for len(order) > 0 {
		length, size := len(passages[order[0]].ids), 1
		for size < len(order) && (size+1)*length <= batchTokens && 2*len(passages[order[size]].ids) > length {
			size++
		}
		batches, order = append(batches, order[:size]), order[size:]
	}
	results := make([][]float32, len(passages))
	return results, m.each(ctx, len(batches), func(b int) error {
		sequences := make([][]int32, len(batches[b]))
		for place, i := range batches[b] {
			sequences[place] = passages[i].ids
		}
		batch, err := run(sequences)
		for place, result := range batch {
			results[batches[b][place]] = result
		}
		return err
	})
}

// addScaled adds scale·x to sum.
func addScaled(sum, x []float32, scale float64) {
	for i, value := range x {
		sum[i] += float32(scale) * value
	}
}
