// Package ledger puts what a run finds of each document, a group at a time, back into the order of the input.
package ledger

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"maps"
	"slices"

	"github.com/chorus/chorus/internal/engine"
	"github.com/chorus/chorus/internal/finding"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/record"
	"github.com/chorus/chorus/internal/spill"
	"github.com/chorus/chorus/internal/text"
)

// A Ledger holds the marks of one run, on disk if they are many.
type Ledger struct {
	// Points are those that the run shows: the Shared ones of the whole input, and then the groups' own, the largest first.
	Points []finding.Point
	Shared int
	// Documents counts those that make each point, in all groups.
	Documents map[opinion.ID]int
	// Lists has each distinct list of the points that a group was searched for.
	Lists [][]finding.Point

	records int
	sorter  *spill.Sorter
	lists   map[string]int
	item    []byte
}

// An Entry is a record's Mark, unless it is a Duplicate. List is an index of Ledger.Lists.
type Entry struct {
	engine.Mark
	Duplicate bool
	List      int
}

// Run counts the records of in. The caller must Close the Ledger.
func Run(ctx context.Context, e *engine.Engine, in *record.Input, scale opinion.Scale, progress func(done, total int)) (*Ledger, error) {
	l := &Ledger{Documents: map[opinion.ID]int{}, records: in.Len(), sorter: spill.NewSorter(e.Budget.Sorted/4, bytes.Compare), lists: map[string]int{}}
	shown, groups := map[opinion.ID]finding.Point{}, 0
	overall, err := e.Marking().Run(ctx, in, scale, engine.Output{
		Progress:     progress,
		MoreEvidence: func(r *engine.Result) error { return l.add(ctx, r.Marks, r.Sought()) },
		Prepare: func(r *engine.Result) func() error {
			marks, sought, own := r.Marks, r.Sought(), slices.Concat(r.Points, r.Uncoded)
			return func() error {
				for _, p := range own {
					shown[p.ID] = p
				}
				if groups++; groups == 1 {
					l.Points = own
				}
				return l.add(ctx, marks, sought)
			}
		},
	})
	if err != nil {
		l.Close()
		return nil, err
	}
	if overall != nil {
		l.Points = slices.Concat(overall.Points, overall.Uncoded)
	} else if groups > 1 {
		l.Points = nil
	}
	for _, p := range l.Points {
		delete(shown, p.ID)
	}
	l.Shared, l.Points = len(l.Points), append(l.Points, slices.SortedFunc(maps.Values(shown), func(a, b finding.Point) int {
		return cmp.Or(cmp.Compare(l.Documents[b.ID], l.Documents[a.ID]), cmp.Compare(a.Key, b.Key))
	})...)
	return l, nil
}

// The parts of an item. Its points follow, and then its language.
const (
	atList     = 8
	atEmpty    = atList + 4
	atPolarity = atEmpty + 1
	atCount    = atPolarity + 1
	atPoints   = atCount + 2
	idBytes    = 8
)

func (l *Ledger) add(ctx context.Context, marks []engine.Mark, sought []finding.Point) error {
	list, order := l.listOf(sought), binary.BigEndian
	for _, m := range marks {
		var empty byte
		if m.Empty {
			empty = 1
		}
		l.item = order.AppendUint32(order.AppendUint64(l.item[:0], uint64(m.Position)), uint32(list))
		l.item = order.AppendUint16(append(l.item, empty, byte(m.Polarity)), uint16(len(m.Points)))
		for _, id := range m.Points {
			l.item = order.AppendUint64(l.item, uint64(id))
			l.Documents[id]++
		}
		l.item = append(l.item, m.Language...)
		if err := l.sorter.Add(ctx, l.item); err != nil {
			return err
		}
	}
	return nil
}

func (l *Ledger) listOf(sought []finding.Point) int {
	l.item = l.item[:0]
	for _, p := range sought {
		l.item = binary.BigEndian.AppendUint64(l.item, uint64(p.ID))
	}
	list, known := l.lists[string(l.item)]
	if !known {
		list = len(l.Lists)
		l.lists[string(l.item)], l.Lists = list, append(l.Lists, sought)
	}
	return list
}

// Drain visits an entry for each record, in order, until visit returns false. An entry is valid until the next.
func (l *Ledger) Drain(ctx context.Context, visit func(Entry) bool) error {
	var points []opinion.ID
	next, order := 1, binary.BigEndian
	copiesUpTo := func(position int) bool {
		for ; next < position; next++ {
			if !visit(Entry{Duplicate: true, Polarity: opinion.Unknown}) {
				return false
			}
		}
		next++
		return true
	}
	for item, err := range l.sorter.Sorted(ctx) {
		if err != nil {
			return err
		}
		points = points[:0]
		for i := range int(order.Uint16(item[atCount:])) {
			points = append(points, opinion.ID(order.Uint64(item[atPoints+idBytes*i:])))
		}
		mark := engine.Mark{
			Position: int(order.Uint64(item)), Empty: item[atEmpty] == 1, Polarity: opinion.Polarity(item[atPolarity]),
			Language: text.Language(item[atPoints+idBytes*len(points):]), Points: points,
		}
		if !copiesUpTo(mark.Position) || !visit(Entry{Mark: mark, List: int(order.Uint32(item[atList:]))}) {
			return nil
		}
	}
	copiesUpTo(l.records + 1)
	return nil
}

// Close removes the temporary files.
func (l *Ledger) Close() { l.sorter.Close() }
