package chorus

import (
	"context"
	"iter"

	"github.com/chorus/chorus/internal/groupname"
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

func (s *Summarizer) newRun(scale Scale, records int) *run {
	return &run{Summarizer: s, scale: scale, shared: theme.NewMatcher(s.named), records: records}
}

// wantsOverall reports whether a run of several groups has an overall summary.
func (s *Summarizer) wantsOverall() bool { return s.countsOpinions() && !s.opts.SkipOverall }

// eachInMemory is the whole job for records, of which groups is groupsOf.
func (s *Summarizer) eachInMemory(ctx context.Context, records []record, groups [][]record, emit func(Summary) error) (*Summary, error) {
	scale, err := settleScale(records, s.opts.RatingScale)
	if err != nil {
		return nil, err
	}
	r := s.newRun(scale, len(records))
	if len(groups) > 1 && s.wantsOverall() {
		if err := r.findOverallThemes(ctx, sampleOf(records)); err != nil {
			return nil, err
		}
	}
	return r.summarizeAll(ctx, jobsOf(groups), emit)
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
		name := groupname.Key(r.Group)
		if sizes[name]++; sizes[name] == len(sample)/smallestShare+1 {
			names = append(names, name)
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
func (r *run) summarizeAll(ctx context.Context, jobs iter.Seq[job], emit func(Summary) error) (*Summary, error) {
	total := &tally{themes: make([]themeTally, len(r.shared.Themes))}
	limits := parallel.Limits[job]{Workers: r.opts.Workers, Weight: r.budget.ranked, Weigh: func(j job) int { return j.weight }}
	err := parallel.Ordered(ctx, limits, jobs, r.do,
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

func (r *run) do(ctx context.Context, j job) ([]finished, error) {
	if j.large != nil {
		result, err := r.summarizeLarge(ctx, j.large)
		return []finished{result}, err
	}
	results, err := make([]finished, len(j.groups)), j.err
	for index := 0; index < len(j.groups) && err == nil; index++ {
		results[index], err = r.summarizeGroup(ctx, j.groups[index])
	}
	return results, err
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
