package record

import (
	"bytes"
	"context"
	"encoding/binary"
	"iter"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/chorus/chorus/internal/groupname"
	"github.com/chorus/chorus/internal/spill"
)

// A LargeGroup is a group that does not fit in memory. Its distinct records
// are shuffled by their content, so that the first of them are a fair sample.
// Their keys alone would not do: a million who wrote "Good" share one.
type LargeGroup struct {
	shuffled, stamps *spill.Sorter
	spellings        groupname.Spellings
	// Duplicates is the number of copies that were dropped, once Batches has begun.
	Duplicates int

	copies copyFinder
	// alike counts the records so far that have the last one's identity.
	last, alike uint64
	// places counts the records in shuffled.
	places int
	item   []byte
}

func newLargeGroup(buffer int) *LargeGroup {
	return &LargeGroup{shuffled: spill.NewSorter(buffer, bytes.Compare), stamps: spill.NewSorter(buffer/4, bytes.Compare), spellings: groupname.Spellings{}}
}

// add takes records in order of byIdentity.
func (g *LargeGroup) add(ctx context.Context, r Record) error {
	g.spellings.Add(r.Group)
	if g.copies.isCopy(r) {
		g.Duplicates++
		return nil
	}
	if g.alike++; r.identity != g.last {
		g.last, g.alike = r.identity, 0
	}
	g.item = binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(g.item[:0], r.identity), g.alike)
	g.places++
	g.item = binary.BigEndian.AppendUint64(g.item[:0], xxh3.Hash(g.item))
	g.item = appendRecord(binary.BigEndian.AppendUint64(g.item, uint64(g.places)), r)
	if s, timed := stampOf(r, g.places); timed {
		if err := g.stamps.Add(ctx, s[:]); err != nil {
			return err
		}
	}
	return g.shuffled.Add(ctx, g.item)
}

// restamped returns, in order, the places of the copies that stamps show.
func (g *LargeGroup) restamped(ctx context.Context) ([]int, error) {
	defer g.stamps.Close()
	var finder restampFinder
	for item, err := range g.stamps.Sorted(ctx) {
		if err != nil {
			return nil, err
		}
		finder.add(stamp(item))
	}
	slices.Sort(finder.copies)
	return finder.copies, nil
}

// Batches yields the sample, of as much as the budget lets be worked on at once, and then the rest in
// smaller batches, since the sample is kept beside them.
func (g *LargeGroup) Batches(ctx context.Context, budget Budget) iter.Seq2[[]Record, error] {
	return func(yield func([]Record, error) bool) {
		var batch []Record
		room, words := budget.Ranked, newVocabulary(budget.Vocabulary)
		pass := func() bool {
			rename(batch, g.spellings.Commonest())
			slices.SortFunc(batch, ByContent)
			return yield(batch, nil)
		}
		defer g.shuffled.Close()
		copies, err := g.restamped(ctx)
		if err != nil {
			yield(nil, err)
			return
		}
		g.Duplicates += len(copies)
		for item, err := range g.shuffled.Sorted(ctx) {
			if err != nil {
				yield(nil, err)
				return
			}
			if _, isCopy := slices.BinarySearch(copies, int(binary.BigEndian.Uint64(item[8:]))); isCopy {
				continue
			}
			r := decodeRecord(item[16:])
			if (words.add(r.Text) || r.weight() > room) && len(batch) > 0 {
				if !pass() {
					return
				}
				batch, room, words = nil, budget.Ranked/4, newVocabulary(budget.Vocabulary/4)
				words.add(r.Text)
			}
			batch, room = append(batch, r), room-r.weight()
		}
		pass()
	}
}
