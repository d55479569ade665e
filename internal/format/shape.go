package format

import (
	"bytes"
	"context"
	"encoding/json/jsontext"
	"unicode/utf8"
)

// A shape says where the reviews are in nested data.
type shape struct {
	// records is the path of the array of reviews, or "" if each record is one.
	records string
	// keyColumn names the column of keys, if the file is one object whose
	// members are named after products or ids.
	keyColumn string
}

// A Leaf is a path that holds text.
type Leaf struct {
	Path string
	// Array is the path of the innermost array around it, or "".
	Array string
	// Weight grows with its words.
	Weight int64
}

// findShape reads a JSON file to see which of its arrays holds the reviews.
func (f *File) findShape(ctx context.Context) (found *shape, err error) {
	found = &shape{}
	var leaves []Leaf
	err = f.readText(ctx, func(w *window, kind format) error {
		if kind == formatJSON {
			found.keyColumn = f.findKeyColumn(w)
		}
		return nil
	})
	if err == nil {
		err = f.readText(ctx, func(w *window, kind format) error {
			leaves, err = f.findLeaves(w, kind, found.keyColumn != "")
			return err
		})
	}
	if err == nil {
		found.records, err = f.opts.Judge.ChooseRecords(leaves)
	}
	if err != nil {
		return nil, err
	}
	return found, nil
}

// findKeyColumn knows {"Kindle": [...], "Echo": [...]} by members that are all
// arrays or all objects, under names that no field would have.
func (f *File) findKeyColumn(w *window) string {
	r := &jsonReader{limits: f.Limits}
	members := map[jsontext.Kind]int{}
	values := 0
	err := r.values(w, formatJSON, func(int) error {
		if values++; values > 1 || r.PeekKind() != '{' {
			return ErrStop
		}
		return r.each(func() error {
			key, err := r.ReadToken()
			if err != nil {
				return err
			}
			isField := f.opts.Judge.IsField(key.String())
			members[r.PeekKind()]++
			if isField || members['[']+members['{'] == 0 || len(members) > 1 {
				return ErrStop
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
func (f *File) findLeaves(w *window, kind format, keyed bool) ([]Leaf, error) {
	r, tree := &jsonReader{limits: f.Limits}, newPathTree()
	var leaves []Leaf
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
				n.column, leaves = len(leaves), append(leaves, Leaf{Path: n.name()})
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
