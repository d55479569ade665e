package textual

import (
	"bytes"
	"context"
	"encoding/json/jsontext"
	"unicode/utf8"

	"github.com/chorus/chorus/internal/format"
)

// A shape says where the reviews are in nested data.
type shape struct {
	// records is the path of the array of reviews, or "" if each record is one.
	records string
	// keyColumn names the column of keys, if the file is one object whose
	// members are named after products or ids.
	keyColumn string
	// thread is nil unless the records are tickets with messages.
	thread *format.Thread
}

// findShape reads a JSON file to see which of its arrays holds the reviews.
func (f *Reader) findShape(ctx context.Context) (found *shape, err error) {
	found = &shape{}
	var leaves []format.Leaf
	err = f.readText(ctx, func(w *window, kind format.Kind) error {
		if kind == format.JSON {
			found.keyColumn = f.findKeyColumn(w)
		}
		return nil
	})
	if err == nil {
		err = f.readText(ctx, func(w *window, kind format.Kind) error {
			leaves, err = f.findLeaves(w, kind, found.keyColumn != "")
			return err
		})
	}
	if err == nil {
		found.records, err = f.Options.Judge.ChooseRecords(leaves)
	}
	if err != nil {
		return nil, err
	}
	found.thread = f.Options.Judge.FindThread(leaves, found.records)
	return found, nil
}

// findKeyColumn knows {"Kindle": [...], "Echo": [...]} by members that are all
// arrays or all objects, under names that no field would have.
func (f *Reader) findKeyColumn(w *window) string {
	r := &jsonReader{limits: f.Limits}
	members := map[jsontext.Kind]int{}
	values := 0
	err := r.values(w, format.JSON, func(int) error {
		if values++; values > 1 || r.PeekKind() != '{' {
			return format.ErrStop
		}
		return r.each(func() error {
			key, err := r.ReadToken()
			if err != nil {
				return err
			}
			isField := f.Options.Judge.IsField(key.String())
			members[r.PeekKind()]++
			if isField || members['[']+members['{'] == 0 || len(members) > 1 {
				return format.ErrStop
			}
			return r.skip()
		})
	})
	switch {
	case err == nil && members['['] > 1:
		return "product"
	case err == nil && members['{'] > 1:
		return "key"
	}
	return "" // Any fault shows again in the next pass.
}

// skip passes over a value of any size.
func (r *jsonReader) skip() error {
	r.start = r.InputOffset()
	if kind := r.PeekKind(); kind == '{' || kind == '[' {
		return r.each(r.skip)
	}
	return r.SkipValue()
}

// findLeaves weighs each path by its words.
func (f *Reader) findLeaves(w *window, kind format.Kind, keyed bool) ([]format.Leaf, error) {
	r, tree := &jsonReader{limits: f.Limits}, newPathTree()
	var leaves []format.Leaf
	var walk func(n *node, array string) error
	walk = func(n *node, array string) error {
		r.start = r.InputOffset()
		switch r.PeekKind() {
		case '[':
			return r.each(func() error { return walk(n, n.path) })
		case '{':
			return r.each(func() (err error) {
				child := n
				if keyed && r.StackDepth() == 1 {
					err = r.SkipValue()
				} else {
					child, err = tree.member(r, n)
				}
				if err != nil {
					return err
				}
				return walk(child, array)
			})
		}
		value, err := r.ReadValue()
		if err == nil && value.Kind() == '"' && len(value) > len(`""`) {
			if n.column < 0 {
				n.column, leaves = len(leaves), append(leaves, format.Leaf{Path: n.name()})
			}
			l := &leaves[n.column]
			l.Array = max(l.Array, array)
			l.Weight += int64(1 + 10*bytes.Count(value, []byte(" ")) + 3*(len(value)-utf8.RuneCount(value)))
		}
		return err
	}
	err := r.values(w, kind, func(int) error { return walk(&tree.root, "") })
	return leaves, err
}
