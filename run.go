package chorus

import (
	"context"
	"slices"

	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/internal/theme"
)

// A run holds what is settled once for all the groups of one call.
type run struct {
	*Summarizer
	scale   Scale
	records int
	// shared matches the themes that every group counts: the user's own, then
	// the overall ones.
	shared *theme.Matcher
	// overallQuotes has the quotes of each shared theme. It is nil in a run
	// with no overall summary.
	overallQuotes [][]Sentence
}

// findOverallThemes discovers the run's themes, and their quotes, in a sample.
// The groups then count them exactly.
func (r *run) findOverallThemes(ctx context.Context, sample []record) error {
	a, err := r.analyze(ctx, sample)
	if err != nil {
		return err
	}
	if err := a.findMentions(ctx, a.discover(commonNames(sample)...)); err != nil {
		return err
	}
	r.shared, r.overallQuotes = theme.NewMatcher(a.themes), a.quotes()
	return nil
}

// commonNames returns the names of the groups that hold a fair part of a sample.
func commonNames(sample []record) (names []string) {
	const smallestShare = 25
	sizes := map[string]int{}
	for _, r := range sample {
		if sizes[r.Group]++; sizes[r.Group] == len(sample)/smallestShare+1 {
			names = append(names, r.Group)
		}
	}
	return names
}

// A finished group is its summary, and the counts that it adds to the run's.
type finished struct {
	summary Summary
	counts  *tally
}

// summarizeAll emits the summary of each group in order, and returns the overall one.
func (r *run) summarizeAll(ctx context.Context, groups [][]record, emit func(Summary) error) (*Summary, error) {
	total := &tally{themes: make([]themeTally, len(r.shared.Themes))}
	err := parallel.Ordered(ctx, r.opts.Workers, slices.Values(jobsOf(groups)),
		func(ctx context.Context, job [][]record) (results []finished, err error) {
			results = make([]finished, len(job))
			for index := 0; index < len(job) && err == nil; index++ {
				results[index], err = r.summarizeGroup(ctx, job[index])
			}
			return results, err
		},
		func(results []finished) error {
			for _, result := range results {
				total.add(result.counts)
				if err := emit(result.summary); err != nil {
					return err
				}
			}
			if r.opts.Progress != nil {
				r.opts.Progress(total.documents+total.duplicates+total.empty, r.records)
			}
			return nil
		})
	if err != nil || r.overallQuotes == nil {
		return nil, err
	}
	return r.overall(total), nil
}

// jobsOf joins small groups into jobs that are worth handing to a goroutine.
func jobsOf(groups [][]record) (jobs [][][]record) {
	const smallestJob = 128
	from, size := 0, 0
	for index, group := range groups {
		if size += len(group); size >= smallestJob || index == len(groups)-1 {
			jobs, from, size = append(jobs, groups[from:index+1]), index+1, 0
		}
	}
	return jobs
}

func (r *run) overall(total *tally) *Summary {
	summary := total.summary(r.scale, true)
	for index, shared := range r.shared.Themes {
		counted := total.theme(index, shared)
		counted.Quotes = r.overallQuotes[index]
		summary.Themes = append(summary.Themes, counted)
	}
	sortThemes(summary.Themes)
	summary.Trend = total.trend(r.shared.Themes, indexes(len(r.shared.Themes)))
	summary.Overview = overviewOf(&summary)
	return &summary
}
