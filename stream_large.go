package chorus

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"iter"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/chorus/chorus/internal/groupname"
	"github.com/chorus/chorus/internal/spill"
)

// A largeGroup is a group that does not fit in memory. Its distinct records
// are shuffled by their content, so that the first of them are a fair sample.
// Their keys alone would not do: a million who wrote "Good" share one.
type largeGroup struct {
	shuffled   *spill.Sorter
	spellings  groupname.Spellings
	duplicates int

	copies copyFinder
	last   record
	// alike counts the records so far that have the last one's key.
	alike uint64
	item  []byte
}

func newLargeGroup(buffer int) *largeGroup {
	return &largeGroup{shuffled: spill.NewSorter(buffer, bytes.Compare), spellings: groupname.Spellings{}}
}

// add takes records in order of byContent.
func (g *largeGroup) add(ctx context.Context, r record) error {
	g.spellings.Add(r.Group)
	last := g.last
	g.last = r
	switch {
	case last.Document == nil || r.key != last.key:
		g.alike = 0
	case g.copies.isCopy(r, last):
		g.duplicates++
		return nil
	default:
		g.alike++
	}
	g.item = binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(g.item[:0], r.key), g.alike)
	g.item = appendRecord(binary.BigEndian.AppendUint64(g.item[:0], xxh3.Hash(g.item)), r)
	return g.shuffled.Add(ctx, g.item)
}

// batches yields the sample, of at most limit bytes, and then the rest in
// smaller batches, since the sample's analysis is kept beside them.
func (g *largeGroup) batches(ctx context.Context, limit int) iter.Seq2[[]record, error] {
	return func(yield func([]record, error) bool) {
		var batch []record
		room := limit
		for item, err := range g.shuffled.Sorted(ctx) {
			if err != nil {
				yield(nil, err)
				return
			}
			r := decodeRecord(item[8:])
			if r.weight() > room && len(batch) > 0 {
				if !yield(batch, nil) {
					return
				}
				batch, room = nil, limit/4
			}
			batch, room = append(batch, r), room-r.weight()
		}
		yield(batch, nil)
	}
}

// summarizeLarge finds a group's themes and sentences in its sample, and counts all of it.
func (r *run) summarizeLarge(ctx context.Context, g *largeGroup) (finished, error) {
	defer g.shuffled.Close()
	var sample *analysis
	var counts *tally
	for batch, err := range g.batches(ctx, r.budget.ranked) {
		if err != nil {
			return finished{}, err
		}
		rename(batch, g.spellings.Commonest())
		slices.SortFunc(batch, byContent)
		if sample != nil {
			err = sample.countAlso(ctx, batch, counts)
		} else if sample, err = r.analyzeGroup(ctx, batch); err == nil {
			counts = sample.count()
		}
		if err != nil {
			return finished{}, err
		}
	}
	counts.duplicates = g.duplicates
	result, err := sample.summarize(ctx, counts)
	if sampled, all := len(sample.records), counts.documents+counts.empty; sampled < all {
		note := fmt.Sprintf("This group is too large for %s of memory, so its sentences and themes come from a sample of %d of its %d records. "+
			"Its counts are of them all.", r.opts.Memory, sampled, all)
		if r.opts.Evidence && r.opts.MoreEvidence == nil {
			note += " Only the sample's records are listed."
		}
		result.summary.Notes = append(result.summary.Notes, note)
	}
	return result, err
}

// countAlso adds to counts more of the group's records, read for the same themes.
func (a *analysis) countAlso(ctx context.Context, records []record, counts *tally) error {
	more, err := a.analyze(ctx, records)
	if err != nil {
		return err
	}
	if a.countsOpinions() {
		if err := more.findMentions(ctx, nil, a.themes[len(a.shared.Themes):]...); err != nil {
			return err
		}
		more.own = a.own
	}
	counted := more.count()
	counts.add(counted)
	if !a.opts.Evidence || a.opts.MoreEvidence == nil {
		return nil
	}
	var scored Summary
	if err := more.choose(ctx, &scored, counted); err != nil {
		return err
	}
	return a.opts.MoreEvidence(records[0].Group, scored.Evidence)
}
