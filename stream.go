package chorus

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/chorus/chorus/internal/spill"
)

// Stream is Each for documents too many to keep. It reads them once, in any
// order, and stops at their first error. It works in memory while they fit in
// Options.Memory, and otherwise groups them in temporary files, which take
// about as much disk as the documents and are gone when it returns.
//
// The result is that of Each, unless one group alone is too large for the
// memory. That group's sentences and themes then come from a sample fixed by
// its content, its counts are still of all its documents, and a Note says so.
//
// Memory bounds what Stream keeps alive. To hold a whole process under it, set
// GOMEMLIMIT too.
func (s *Summarizer) Stream(ctx context.Context, documents iter.Seq2[Document, error], emit func(Summary) error) (*Summary, error) {
	in := &intake{Summarizer: s, room: s.budget.held, sorter: spill.NewSorter(s.budget.sorted, byGroupAndContent)}
	defer in.sorter.Close()
	for document, err := range documents {
		if err == nil {
			err = in.add(ctx, document)
		}
		if err != nil {
			return nil, err
		}
	}
	if len(in.held) == in.count {
		setKeys(in.held, s.opts.Workers)
		groups := groupsOf(in.held)
		if !slices.ContainsFunc(groups, func(group []record) bool { return weightOf(group) > s.budget.ranked }) {
			return s.eachInMemory(ctx, in.held, groups, emit)
		}
	}
	if err := in.flush(ctx); err != nil {
		return nil, err
	}
	scale, err := in.ratings.Scale(s.opts.RatingScale)
	if err != nil {
		return nil, err
	}
	r := s.newRun(scale, in.count)
	if in.manyGroups && s.wantsOverall() {
		if err := r.findOverallThemes(ctx, in.sampler.take(sampleSize(in.count))); err != nil {
			return nil, err
		}
	}
	in.sampler = sampler{}
	grouper := &grouper{run: r}
	defer grouper.close()
	return r.summarizeAll(ctx, grouper.jobs(ctx, in.sorter.Sorted(ctx)), emit)
}

// An intake holds a stream's first records. Past its room, it passes them all
// to a sorter, and notes on the way what a run must settle beforehand.
type intake struct {
	*Summarizer
	count int
	held  []record
	// heldBytes is the size of held, and room how large it may grow.
	heldBytes, room int
	// free is room for the next documents, which never move once placed.
	free []Document

	sorter     *spill.Sorter
	ratings    RatingSurvey
	sampler    sampler
	firstGroup *string
	manyGroups bool
}

func (in *intake) add(ctx context.Context, document Document) error {
	if len(in.free) == 0 {
		in.free = make([]Document, 256)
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

// flush passes the held records to the sorter.
func (in *intake) flush(ctx context.Context) error {
	const laterRoom = 1 << 20
	setKeys(in.held, in.opts.Workers)
	var item []byte
	for index, r := range in.held {
		item = appendRecord(item[:0], r)
		if in.firstGroup == nil {
			in.firstGroup = new(string(groupKeyOf(item)))
		}
		in.manyGroups = in.manyGroups || string(groupKeyOf(item)) != *in.firstGroup
		in.sampler.add(r, mostSampled)
		if err := cmp.Or(in.ratings.addRecord(r, in.opts.RatingScale), in.sorter.Add(ctx, item), ctx.Err()); err != nil {
			return err
		}
		in.held[index] = record{} // so that the sorter's copy takes its place in memory
	}
	in.held, in.heldBytes, in.room = nil, 0, min(in.room, laterRoom)
	return nil
}

// A grouper cuts sorted records into jobs.
type grouper struct {
	*run
	// large holds every group that was too large for memory.
	large []*largeGroup
}

// jobs takes items in order of byGroupAndContent.
func (g *grouper) jobs(ctx context.Context, items iter.Seq2[[]byte, error]) iter.Seq[job] {
	return func(yield func(job) bool) {
		var next job
		var open openGroup
		// end closes the open group, and reports whether more are wanted.
		end := func() bool {
			ended, waiting := open, next
			open, next = openGroup{}, job{}
			if ended.large != nil {
				// It weighs the whole budget, so that nothing runs beside it.
				return yield(waiting) && yield(job{large: ended.large, weight: g.budget.ranked + 1})
			}
			if waiting.add(ended.records); waiting.worthwhile() {
				return yield(waiting)
			}
			next = waiting
			return true
		}
		for item, err := range items {
			if err = cmp.Or(err, ctx.Err()); err == nil {
				if key := groupKeyOf(item); string(key) != open.key {
					if open.weight > 0 && !end() {
						return
					}
					open.key = string(key)
				}
				err = g.add(ctx, &open, decodeRecord(item))
			}
			if err != nil {
				yield(job{err: err})
				return
			}
		}
		if end() {
			yield(next)
		}
	}
}

// An openGroup is the group whose records are arriving.
type openGroup struct {
	key    string
	weight int
	// records move to large once they pass the budget.
	records []record
	large   *largeGroup
}

func (g *grouper) add(ctx context.Context, open *openGroup, r record) error {
	open.records, open.weight = append(open.records, r), open.weight+r.weight()
	if open.weight <= g.budget.ranked {
		return nil
	}
	if open.large == nil {
		open.large = newLargeGroup(g.budget.sorted)
		g.large = append(g.large, open.large)
	}
	for _, r := range open.records {
		if err := open.large.add(ctx, r); err != nil {
			return err
		}
	}
	open.records = nil
	return nil
}

func (g *grouper) close() {
	for _, group := range g.large {
		group.shuffled.Close()
	}
}
