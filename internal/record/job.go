package record

import (
	"cmp"
	"context"
	"iter"
)

// A Job is small groups, joined until they are worth handing to a goroutine.
type Job struct {
	Groups [][]Record
	// Large, if set, is the job's only group.
	Large           *LargeGroup
	Weight, records int
	// Err is why the groups could not be read.
	Err error
}

func (j *Job) add(group []Record) {
	j.Groups, j.records, j.Weight = append(j.Groups, group), j.records+len(group), j.Weight+weightOf(group)
}

// worthwhile reports whether a job is large enough, of so many records in all. In a larger
// one the processor's cache is of more use, but there must be enough to share out evenly.
func (j *Job) worthwhile(all int) bool {
	const fewestRecords, mostRecords, fewestJobs, enoughWeight = 128, 2048, 128, 512 << 10
	return j.records >= min(max(all/fewestJobs, fewestRecords), mostRecords) || j.Weight >= enoughWeight
}

// JobsOf joins groups that are in memory.
func JobsOf(groups [][]Record) iter.Seq[Job] {
	all := 0
	for _, group := range groups {
		all += len(group)
	}
	return func(yield func(Job) bool) {
		var next Job
		for index, group := range groups {
			if next.add(group); next.worthwhile(all) || index == len(groups)-1 {
				if !yield(next) {
					return
				}
				next = Job{}
			}
		}
	}
}

// sortedJobs cuts the sorter's records into jobs.
func (in *Input) sortedJobs(ctx context.Context) iter.Seq[Job] {
	return func(yield func(Job) bool) {
		var next Job
		var open openGroup
		// end closes the open group, and reports whether more are wanted.
		end := func() bool {
			ended, waiting := open, next
			open, next = openGroup{}, Job{}
			if ended.large == nil && in.budget.outgrows(ended.records) {
				if err := in.enlarge(ctx, &ended); err != nil {
					yield(Job{Err: err})
					return false
				}
			}
			if ended.large != nil {
				// It weighs the whole budget, so that nothing runs beside it.
				return yield(waiting) && yield(Job{Large: ended.large, Weight: in.budget.Ranked + 1})
			}
			if waiting.add(ended.records); waiting.worthwhile(in.count) {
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
				yield(Job{Err: err})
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
	records []Record
	large   *LargeGroup
}

func (in *Input) addTo(ctx context.Context, open *openGroup, r Record) error {
	open.records, open.weight = append(open.records, r), open.weight+r.weight()
	if open.weight <= in.budget.Ranked {
		return nil
	}
	return in.enlarge(ctx, open)
}

// enlarge moves a group's records to its LargeGroup.
func (in *Input) enlarge(ctx context.Context, open *openGroup) error {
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
