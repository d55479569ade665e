package change

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/record"
)

// An Input gathers documents in one pass, before it is known which are recent.
type Input struct {
	records *record.Input
	// fair is a sample that is blind to the dates, and latest has the latest documents.
	fair, latest sample
	// days counts the records with text by their day in UTC.
	days    map[time.Time]int
	undated int
}

// NewInput returns an Input that keeps to a budget. Close removes its temporary files.
func NewInput(budget record.Budget, workers int) *Input {
	latestFirst := func(a, b drawn) int { return cmp.Or(b.Date.Compare(a.Date), byContent(a, b)) }
	return &Input{records: record.NewInput(budget, workers), fair: sample{order: byContent}, latest: sample{order: latestFirst}, days: map[time.Time]int{}}
}

// Add takes the next document.
func (in *Input) Add(ctx context.Context, d record.Document) error {
	if d.Date.IsZero() {
		in.undated++
		return ctx.Err()
	}
	if d.Text != "" {
		in.days[dayOf(d.Date)]++
		// By their text alone, the thousands who write "Good" would be drawn together or not at all.
		one := drawn{d, xxh3.HashStringSeed(d.Text, xxh3.HashStringSeed(d.ID, uint64(d.Date.Unix())))}
		in.fair.add(one)
		in.latest.add(one)
	}
	return in.records.Add(ctx, d)
}

// Close removes the temporary files.
func (in *Input) Close() { in.records.Close() }

// A sample is the first documents in some order, as many as discovery has use for.
type sample struct {
	order func(a, b drawn) int
	kept  []drawn
	// last, once the sample is full, is what a document must come before.
	last       *drawn
	addedBytes int
}

const sampleDocuments, sampleBytes = 4000, 2 << 20

type drawn struct {
	record.Document
	hash uint64
}

func byContent(a, b drawn) int {
	if a.hash != b.hash {
		return cmp.Compare(a.hash, b.hash)
	}
	return cmp.Or(a.Date.Compare(b.Date), strings.Compare(a.Group, b.Group), strings.Compare(a.ID, b.ID),
		strings.Compare(a.Author, b.Author), cmp.Compare(opinion.RatingsOf(a.Rating).Total, opinion.RatingsOf(b.Rating).Total))
}

func (s *sample) add(d drawn) {
	if s.last != nil && s.order(d, *s.last) >= 0 {
		return
	}
	s.kept = append(s.kept, d)
	if s.addedBytes += len(d.Text); len(s.kept) >= 2*sampleDocuments || s.addedBytes > sampleBytes {
		s.trim()
	}
}

func (s *sample) trim() {
	slices.SortFunc(s.kept, s.order)
	// Weekly exports overlap, and their copies must not take room.
	s.kept, s.addedBytes = slices.CompactFunc(s.kept, func(a, b drawn) bool { return s.order(a, b) == 0 }), 0
	bytes := 0
	for index, d := range s.kept {
		if bytes += len(d.Text); index+1 == sampleDocuments || bytes >= sampleBytes {
			s.kept, s.last = slices.Delete(s.kept, index+1, len(s.kept)), &d
			return
		}
	}
}

// since returns the sample's distinct records from a date on.
func (s *sample) since(ctx context.Context, date time.Time, workers int) ([]record.Record, error) {
	s.trim()
	in := record.NewInput(record.Unbounded, workers)
	for _, d := range s.kept {
		if d.Date.Before(date) {
			continue
		}
		if err := in.Add(ctx, d.Document); err != nil {
			return nil, err
		}
	}
	return distinct(record.GroupsOf(in.Held())), nil
}

// distinct joins groups, less their copies.
func distinct(groups [][]record.Record) (records []record.Record) {
	for _, group := range groups {
		records = append(records, record.Distinct(group)...)
	}
	return records
}
