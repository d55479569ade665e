package record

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

	// held are the records in memory, but for the added, which have no keys yet.
	held []Record
	// added are blocks of documents, which never move once placed.
	added [][]Document
	// heldBytes is the size of them all, and room how large it may grow.
	heldBytes, room int
	// spilled says that the sorter has some of the records.
	spilled bool
	// groups is set by Finish, if the run stays in memory.
	groups [][]Record

	sorter  *spill.Sorter
	sampler *Sampler
	// large holds every group that was too large for memory.
	large []*LargeGroup
}

// NewInput returns an Input that keeps to a budget. Close removes its temporary files.
func NewInput(budget Budget, workers int) *Input {
	sorter := spill.NewSorter(budget.Sorted, byGroupAndIdentity)
	sorter.Workers = workers
	return &Input{budget: budget, workers: workers, room: budget.Held, sorter: sorter, sampler: NewSampler()}
}

// Len returns the number of documents so far.
func (in *Input) Len() int { return in.count }

// Add takes the next document.
func (in *Input) Add(ctx context.Context, document Document) error {
	if last := len(in.added) - 1; last < 0 || len(in.added[last]) == cap(in.added[last]) {
		in.added = append(in.added, make([]Document, 0, min(max(in.count, 8), 256)))
	}
	in.count++
	document.position = in.count
	block := &in.added[len(in.added)-1]
	*block = append(*block, document)
	added := Record{Document: &document}
	if in.heldBytes += added.weight() + added.unweighed(); in.heldBytes > in.room {
		return in.flush(ctx)
	}
	if in.count == packedFrom && !in.spilled && in.budget != Unbounded && in.gainsByPacking() {
		in.sorter.Limit = min(in.sorter.Limit, packedRunBytes)
		in.sorter.Spare = in.budget.Held - in.sorter.Limit
		return in.flush(ctx)
	}
	return nil
}

// packedFrom is the number of records at which a run may have the sorter hold them, in the same memory.
const packedFrom = 1 << 18

// packedRunBytes is the sorter's buffer from then on. The first merge, which goes to disk, comes after 2 GB.
const packedRunBytes = 32 << 20

// gainsByPacking reports short records of many groups. Packed they take a quarter of the room and cost the
// collector nothing, and only a few groups at a time need be decoded.
func (in *Input) gainsByPacking() bool {
	const longest, largestShare = 400, 4
	return in.heldBytes < longest*in.count &&
		!slices.ContainsFunc(GroupsOf(in.Held()), func(group []Record) bool { return len(group) > in.count/largestShare })
}

// Close removes the temporary files.
func (in *Input) Close() {
	in.sorter.Close()
	for _, group := range in.large {
		group.shuffled.Close()
		group.stamps.Close()
	}
}

// Held returns the records that are in memory.
func (in *Input) Held() []Record {
	keyed, more := len(in.held), 0
	for _, block := range in.added {
		more += len(block)
	}
	in.held = slices.Grow(in.held, more)
	for _, block := range in.added {
		for index := range block {
			in.held = append(in.held, Record{Document: &block[index]})
		}
	}
	in.added = nil
	setKeys(in.held[keyed:], in.workers)
	return in.held
}

// flush passes the held records to the sorter.
func (in *Input) flush(ctx context.Context) error {
	const laterRoom = 1 << 20
	var item []byte
	var last *Document
	var groupKey string
	for index, r := range in.Held() {
		if last == nil || r.Group != last.Group || r.GroupIsID != last.GroupIsID {
			last, groupKey = r.Document, r.groupKey()
		}
		item = appendKeyed(item[:0], r, groupKey)
		in.sampler.add(r)
		if err := cmp.Or(in.sorter.Add(ctx, item), ctx.Err()); err != nil {
			return err
		}
		in.held[index] = Record{} // so that the sorter's copy takes its place in memory
	}
	in.held, in.spilled, in.heldBytes, in.room = nil, true, 0, min(in.room, laterRoom)
	return nil
}

// Finish settles whether the run stays in memory, and reports whether it has several groups.
func (in *Input) Finish(ctx context.Context) (several bool, err error) {
	if !in.spilled {
		groups := GroupsOf(in.Held())
		if !slices.ContainsFunc(groups, in.budget.outgrows) {
			in.groups = groups
			return len(groups) > 1, nil
		}
	}
	err = in.flush(ctx)
	return len(in.sampler.groups) > 1, err
}

// FitsInMemory reports whether a finished Input holds all its records as they are.
func (in *Input) FitsInMemory() bool { return in.groups != nil }

// Sample returns that of a finished Input, whose Texts may be left out unless they are wanted.
func (in *Input) Sample(wantTexts bool) Sample {
	if in.FitsInMemory() {
		sample := SampleOf(in.held, wantTexts)
		sample.Several = len(in.groups) > 1
		return sample
	}
	return in.sampler.Sample()
}

// Jobs yields the groups of a finished Input, in order of their keys.
func (in *Input) Jobs(ctx context.Context) iter.Seq[Job] {
	if in.sampler = nil; in.groups != nil {
		return JobsOf(in.groups)
	}
	return in.sortedJobs(ctx)
}

// A Budget shares memory among a run's stages, in the bytes that Record.weight counts.
type Budget struct {
	Memory int
	// Held is how much input stays in memory before all of it goes to disk.
	Held int
	// Sorted is the buffer of a sort on disk.
	Sorted int
	// Ranked is how much is worked on at once, in one group or in many. The
	// costliest methods take five times as much. It decides which groups are
	// sampled, so it must not depend on the number of workers.
	Ranked int
	// Words is how many words are remembered between groups, and Vocabulary how many different ones are worked on at once.
	Words, Vocabulary int
}

// BudgetOf shares out so many bytes.
func BudgetOf(memory int) Budget {
	// A larger buffer sorts no faster, and a corpus counts its bytes in 31 bits.
	const mostSorted, mostRanked, bytesPerWord = 256 << 20, 1 << 30, 300
	return Budget{memory, memory / 4, min(memory/8, mostSorted), min(memory/10, mostRanked), memory / 4 / bytesPerWord, memory / 4 * 3 / bytesPerWord}
}

// Unbounded holds everything in memory.
var Unbounded = Budget{Held: math.MaxInt, Ranked: math.MaxInt, Vocabulary: math.MaxInt}
