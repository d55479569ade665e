package engine

import (
	"cmp"
	"context"
	"iter"
)

// A job is small groups, joined until they are worth handing to a goroutine.
type job struct {
	groups [][]record
	// large, if set, is the job's only group.
	large           *largeGroup
	records, weight int
	// err is why the groups could not be read.
	err error
}

func (j *job) add(group []record) {
	j.groups, j.records, j.weight = append(j.groups, group), j.records+len(group), j.weight+weightOf(group)
}

func (j *job) worthwhile() bool {
	const enoughRecords, enoughWeight = 128, 256 << 10
	return j.records >= enoughRecords || j.weight >= enoughWeight
}

func jobsOf(groups [][]record) iter.Seq[job] {
	return func(yield func(job) bool) {
		var next job
		for index, group := range groups {
			if next.add(group); next.worthwhile() || index == len(groups)-1 {
				if !yield(next) {
					return
				}
				next = job{}
			}
		}
	}
}

// sortedJobs cuts the sorter's records into jobs.
func (in *Input) sortedJobs(ctx context.Context) iter.Seq[job] {
	return func(yield func(job) bool) {
		var next job
		var open openGroup
		// end closes the open group, and reports whether more are wanted.
		end := func() bool {
			ended, waiting := open, next
			open, next = openGroup{}, job{}
			if ended.large != nil {
				// It weighs the whole budget, so that nothing runs beside it.
				return yield(waiting) && yield(job{large: ended.large, weight: in.budget.Ranked + 1})
			}
			if waiting.add(ended.records); waiting.worthwhile() {
				return yield(waiting)
			}
			next = waiting
			return true
		}
		for item, err := range in.sorter.Sorted(ctx) {
			if err = cmp.Or(err, ctx.Err()); err == nil {
				if key := groupKeyOf(item); string(key) != open.key {
					if open.weight > 0 && !end() {
						return
					}
					open.key = string(key)
				}
				err = in.addTo(ctx, &open, decodeRecord(item))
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

func (in *Input) addTo(ctx context.Context, open *openGroup, r record) error {
	open.records, open.weight = append(open.records, r), open.weight+r.weight()
	if open.weight <= in.budget.Ranked {
		return nil
	}
	if open.large == nil {
		open.large = newLargeGroup(in.budget.Sorted)
		in.large = append(in.large, open.large)
	}
	for _, r := range open.records {
		if err := open.large.add(ctx, r); err != nil {
			return err
		}
	}
	open.records = nil
	return nil
}
