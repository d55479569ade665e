package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/chorus/chorus/internal/finding"
	"github.com/chorus/chorus/internal/method"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/point"
	"github.com/chorus/chorus/internal/record"
)

// A group is one product's documents, or a sample of them, annotated and counted.
type group struct {
	*batch
	book   *Codebook
	counts *finding.Counts
}

// readGroups discovers, assigns and counts groups of distinct records, each sorted by content. All take
// a step before any takes the next, so that each step's tables stay in the processor's cache.
func (e *Engine) readGroups(ctx context.Context, plan *Plan, distinct ...[]record.Record) (_ []group, err error) {
	groups, searched := make([]group, len(distinct)), make([]*batch, len(distinct))
	for index, records := range distinct {
		if groups[index].batch, searched[index], err = e.splitGroup(ctx, plan, records); err != nil {
			return nil, err
		}
	}
	themes := make([]Themes, len(groups))
	for index, g := range groups {
		if themes[index], err = e.Annotator.discover(ctx, searched[index], 0, g.records[0].Group); err != nil {
			return nil, err
		}
	}
	if err := plan.settled(); err != nil {
		return nil, err
	}
	for index, found := range themes {
		g := &groups[index]
		g.book = plan.book.withThemes(e.Annotator.Named, found, e.Annotator.Asked...)
		if err := e.Annotator.assignThemes(ctx, g.batch, g.book); err != nil {
			return nil, err
		}
		g.book = g.book.withThemes(e.Annotator.Named, found.withWorstShown(g.batch))
	}
	batches := make([]*batch, len(groups))
	for index, g := range groups {
		batches[index] = g.batch
	}
	if err := e.Annotator.reading.read(ctx, e.Annotator.Workers, batches...); err != nil {
		return nil, err
	}
	for index, g := range groups {
		if err := e.findPoints(ctx, plan, g); err != nil {
			return nil, err
		}
		groups[index].counts = e.Annotator.count(g.batch)
	}
	return groups, nil
}

// splitGroup returns a group's batch, and the one to discover its themes in.
func (e *Engine) splitGroup(ctx context.Context, plan *Plan, distinct []record.Record) (b, searched *batch, err error) {
	sample := discoverySample(distinct)
	if e.Chooser.Method.SourceOrder {
		slices.SortFunc(distinct, record.ByPosition)
	}
	b, err = e.Annotator.split(ctx, distinct, plan.Scale)
	if searched = b; err == nil && sample != nil && e.Annotator.Themes > 0 {
		searched, err = e.Annotator.split(ctx, sample, plan.Scale)
	}
	return b, searched, err
}

func (e *Engine) findPoints(ctx context.Context, plan *Plan, g group) error {
	if e.Annotator.Points > 0 && (!plan.Several || g.documents() >= point.FewestDocuments) {
		own, err := e.Annotator.discoverPoints(ctx, g.batch)
		if err != nil {
			return err
		}
		g.book.setPoints(own, plan.counted())
	}
	return e.Annotator.assignPoints(ctx, g.batch, g.book)
}

// discoverySample returns records at even steps through a large group, or nil for a small one.
func discoverySample(byContent []record.Record) (sample []record.Record) {
	const size = 4000
	for index := 0; index < size && len(byContent) > 2*size; index++ {
		sample = append(sample, byContent[index*len(byContent)/size])
	}
	return sample
}

// summarizeGroups is the whole job for some groups. It reorders and renames records.
func (e *Engine) summarizeGroups(ctx context.Context, plan *Plan, all [][]record.Record) ([]*Result, error) {
	distinct, results := make([][]record.Record, len(all)), make([]*Result, len(all))
	for index, records := range all {
		distinct[index] = record.Distinct(records)
	}
	groups, err := e.readGroups(ctx, plan, distinct...)
	for index := 0; index < len(groups) && err == nil; index++ {
		groups[index].counts.Duplicates = len(all[index]) - len(distinct[index])
		results[index], err = e.describe(ctx, groups[index])
	}
	return results, err
}

// annotateWhole reads documents as one group with no codebook, in the order of the input or else of their content.
func (e *Engine) annotateWhole(ctx context.Context, in *record.Input, scale opinion.Scale, inputOrder bool) (*batch, *method.Input, error) {
	records := record.Distinct(in.Held())
	if inputOrder {
		slices.SortFunc(records, record.ByPosition)
	}
	b, err := e.Annotator.annotate(ctx, records, scale, &Codebook{})
	if err != nil {
		return nil, nil, err
	}
	input, err := e.Chooser.methodInput(ctx, b)
	return b, input, err
}

// Pairwise returns the sentences of one group in the order of the input, and the similarity of each pair.
func (e *Engine) Pairwise(ctx context.Context, in *record.Input, scale opinion.Scale) ([]finding.Sentence, [][]float32, error) {
	if groups := len(record.GroupsOf(in.Held())); groups > 1 {
		return nil, nil, fmt.Errorf("similarities are of one group, and there are %d: keep one with --where, or join them with --group-by none", groups)
	}
	b, input, err := e.annotateWhole(ctx, in, scale, true)
	if err != nil {
		return nil, nil, err
	}
	n := len(b.corpus.Sentences)
	if n > method.MaxPairwise {
		return nil, nil, fmt.Errorf("similarities are of at most %d sentences, and there are %d: keep fewer with --where or --since", method.MaxPairwise, n)
	}
	edges, err := e.Chooser.Method.Similarities(ctx, input)
	sentences, weights := make([]finding.Sentence, n), make([][]float32, n)
	for i := range n {
		sentences[i], weights[i] = b.quote(i), make([]float32, n)
	}
	for i, row := range edges {
		for _, edge := range row {
			weights[i][edge.To], weights[edge.To][i] = edge.Weight, edge.Weight
		}
	}
	return sentences, weights, err
}

// Sweep summarizes documents as one group once for each pair of ECPE weights, and returns the sentences' texts.
func (e *Engine) Sweep(ctx context.Context, in *record.Input, scale opinion.Scale, weights [][2]float64) ([][]string, error) {
	b, input, err := e.annotateWhole(ctx, in, scale, false)
	if err != nil {
		return nil, err
	}
	summaries, quotes := make([][]string, len(weights)), map[int]string{}
	for i, w := range weights {
		input.Params.ECPE.A, input.Params.ECPE.B = &w[0], &w[1]
		result, err := e.Chooser.Method.Run(ctx, input)
		if err != nil {
			return nil, err
		}
		for _, sentence := range result.Chosen {
			if quotes[sentence] == "" {
				quotes[sentence] = b.corpus.Quote(sentence)
			}
			summaries[i] = append(summaries[i], quotes[sentence])
		}
	}
	return summaries, nil
}
