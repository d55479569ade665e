package engine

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
// smaller batches, since the sample is kept beside them.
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
func (e *Engine) summarizeLarge(ctx context.Context, plan *Plan, large *largeGroup, moreEvidence func(*Result) error) (*Result, error) {
	defer large.shuffled.Close()
	var sample group
	for records, err := range large.batches(ctx, e.Budget.Ranked) {
		if err != nil {
			return nil, err
		}
		rename(records, large.spellings.Commonest())
		if slices.SortFunc(records, byContent); sample.batch == nil {
			sample, err = e.readGroup(ctx, plan, records)
		} else {
			err = e.countAlso(ctx, sample, records, moreEvidence)
		}
		if err != nil {
			return nil, err
		}
	}
	sampled, all := len(sample.records), sample.counts.records()
	sample.counts.Duplicates = large.duplicates
	result, err := e.Chooser.describe(ctx, sample)
	if err == nil && sampled < all {
		note := fmt.Sprintf("This group is too large for %dMB of memory, so its sentences and themes come from a sample of %d of its %d records. "+
			"Its counts are of them all.", e.Budget.Memory>>20, sampled, all)
		if e.Chooser.Evidence && moreEvidence == nil {
			note += " Only the sample's records are listed."
		}
		result.Notes = append(result.Notes, note)
	}
	return result, err
}

// countAlso adds to a sample's counts more of its group's records, on the same codebook.
func (e *Engine) countAlso(ctx context.Context, sample group, records []record, moreEvidence func(*Result) error) error {
	b, err := e.Annotator.annotate(ctx, records, sample.scale, sample.book)
	if err != nil {
		return err
	}
	more := group{b, sample.book, count(b)}
	if sample.counts.Add(more.counts); !e.Chooser.Evidence || moreEvidence == nil {
		return nil
	}
	result, err := e.Chooser.moreEvidence(ctx, more)
	if err != nil {
		return err
	}
	return moreEvidence(result)
}
