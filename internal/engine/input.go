package engine

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"

	"github.com/chorus/chorus/internal/spill"
)

// An Input gathers the documents of one run, in any order. It holds the first
// in memory. Past its room it passes them all to a sorter, and notes on the way
// what a run must settle beforehand.
type Input struct {
	budget  Budget
	workers int
	count   int

	held []record
	// heldBytes is the size of held, and room how large it may grow.
	heldBytes, room int
	// free is room for the next documents, which never move once placed.
	free []Document
	// keyed is how many of held have their keys.
	keyed int
	// groups is set by finish, if the run stays in memory.
	groups [][]record

	sorter        *spill.Sorter
	sampler       sampler
	firstGroup    *string
	severalGroups bool
	// large holds every group that was too large for memory.
	large []*largeGroup
}

// NewInput returns an Input that keeps to the Budget if it is bounded, and otherwise
// holds everything. Close removes its temporary files.
func (e *Engine) NewInput(bounded bool) *Input {
	budget := e.Budget
	if !bounded {
		budget.Held, budget.Ranked = math.MaxInt, math.MaxInt
	}
	return &Input{budget: budget, workers: e.Annotator.Workers, room: budget.Held, sorter: spill.NewSorter(budget.Sorted, byGroupAndContent)}
}

// Add takes the next document.
func (in *Input) Add(ctx context.Context, document Document) error {
	if len(in.free) == 0 {
		in.free = make([]Document, min(max(in.count, 8), 256))
	}
	in.free[0] = document
	in.count++
	added := record{Document: &in.free[0], position: in.count}
	in.held, in.free = append(in.held, added), in.free[1:]
	if in.heldBytes += added.weight() + added.unweighed(); in.heldBytes <= in.room {
		return nil
	}
	return in.flush(ctx)
}

// Close removes the temporary files.
func (in *Input) Close() {
	in.sorter.Close()
	for _, group := range in.large {
		group.shuffled.Close()
	}
}

// records returns the records that are in memory.
func (in *Input) records() []record {
	setKeys(in.held[in.keyed:], in.workers)
	in.keyed = len(in.held)
	return in.held
}

// flush passes the held records to the sorter.
func (in *Input) flush(ctx context.Context) error {
	const laterRoom = 1 << 20
	var item []byte
	for index, r := range in.records() {
		item = appendRecord(item[:0], r)
		if in.firstGroup == nil {
			in.firstGroup = new(string(groupKeyOf(item)))
		}
		in.severalGroups = in.severalGroups || string(groupKeyOf(item)) != *in.firstGroup
		in.sampler.add(r, mostSampled)
		if err := cmp.Or(in.sorter.Add(ctx, item), ctx.Err()); err != nil {
			return err
		}
		in.held[index] = record{} // so that the sorter's copy takes its place in memory
	}
	in.held, in.keyed, in.heldBytes, in.room = nil, 0, 0, min(in.room, laterRoom)
	return nil
}

// finish settles whether the run stays in memory, and reports whether it has several groups.
func (in *Input) finish(ctx context.Context) (several bool, err error) {
	if len(in.held) == in.count {
		groups := groupsOf(in.records())
		if !slices.ContainsFunc(groups, func(group []record) bool { return weightOf(group) > in.budget.Ranked }) {
			in.groups = groups
			return len(groups) > 1, nil
		}
	}
	err = in.flush(ctx)
	return in.severalGroups, err
}

// sample returns the records that a finished Input is planned from.
func (in *Input) sample() []record {
	if in.groups != nil {
		return sampleOf(in.held)
	}
	return in.sampler.take(sampleSize(in.count))
}

// jobs yields the groups of a finished Input, in order of their keys.
func (in *Input) jobs(ctx context.Context) iter.Seq[job] {
	if in.sampler = (sampler{}); in.groups != nil {
		return jobsOf(in.groups)
	}
	return in.sortedJobs(ctx)
}
