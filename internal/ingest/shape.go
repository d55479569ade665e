package ingest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json/jsontext"
	"fmt"
	"slices"
	"strings"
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

// A leaf is a path that holds text.
type leaf struct {
	path string
	// array is the path of the innermost array around it, or "".
	array  string
	weight int64
}

// findShape reads a JSON file to see which of its arrays holds the reviews.
func (f *file) findShape(ctx context.Context) (found *shape, err error) {
	found = &shape{}
	var leaves []leaf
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
		found.records, err = chooseRecords(leaves, f.opts.Text)
	}
	if err != nil {
		return nil, err
	}
	return found, nil
}

// findKeyColumn knows {"Kindle": [...], "Echo": [...]} by members that are all
// arrays or all objects, under names that no field would have.
func (f *file) findKeyColumn(w *window) string {
	r := &jsonReader{limits: f.limits}
	members := map[jsontext.Kind]int{}
	values := 0
	err := r.values(w, formatJSON, func(int) error {
		if values++; values > 1 || r.PeekKind() != '{' {
			return errStop
		}
		return r.each(func() error {
			key, err := r.ReadToken()
			if err != nil {
				return err
			}
			name := parseName(fmt.Sprintf("%.100s", key.String()))
			members[r.PeekKind()]++
			if name.unknown == 0 && name.has(kindReview|kindText|kindProse|kindFiller) || members['[']+members['{'] == 0 || len(members) > 1 {
				return errStop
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
func (f *file) findLeaves(w *window, kind format, keyed bool) ([]leaf, error) {
	r, tree := &jsonReader{limits: f.limits}, newPathTree()
	var leaves []leaf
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
				n.column, leaves = len(leaves), append(leaves, leaf{path: n.name()})
			}
			l := &leaves[n.column]
			l.array = max(l.array, array)
			l.weight += int64(1 + 10*bytes.Count(value, []byte(" ")) + 3*(len(value)-utf8.RuneCount(value)))
		}
		return err
	}
	err := r.values(w, kind, func(int) error { return walk(&tree.root, "") })
	return leaves, err
}

// isNumbered reports whether a path is a text's name and a row's number, as in "text.17".
func isNumbered(path string) bool {
	column, numbered := strings.CutSuffix(strings.TrimRight(path, "0123456789"), ".")
	return numbered && parseName(column).textRank() >= sureRank
}

// chooseRecords returns the array around the text that was asked for, or else
// around the weightiest of the best-named texts.
func chooseRecords(leaves []leaf, asked []string) (string, error) {
	paths := make([]string, len(leaves))
	for i, l := range leaves {
		paths[i] = l.path
	}
	arrays, found := "", false
	for _, name := range (Options{Text: asked}).asked() {
		if matches := matchNames(paths, name); len(matches) == 1 {
			array := leaves[slices.Index(paths, matches[0])].array
			if !found || within(array, arrays) {
				arrays, found = array, true
			}
		}
	}
	if found || len(leaves) == 0 {
		return arrays, nil
	}
	tier := func(l leaf) int {
		name := parseName(l.path)
		return rankIf(name.textRank() >= sureRank) - rankIf(name.isReply())
	}
	best := slices.MaxFunc(leaves, func(a, b leaf) int {
		return cmp.Or(cmp.Compare(tier(a), tier(b)), cmp.Compare(a.weight, b.weight), strings.Compare(b.path, a.path))
	})
	byColumn := func(l leaf) bool {
		name := parseName(l.path)
		return l.path == l.array && name.groupRank() > vagueRank && name.depth == parseName(best.path).depth
	}
	if best.path == best.array && tier(best) > 0 && slices.ContainsFunc(leaves, byColumn) || isNumbered(best.path) {
		return "", errNotRecords
	}
	// Reading one of two like arrays would lose the other's reviews unseen.
	var rivals []string
	for _, l := range leaves {
		apart := !within(l.array, best.array) && !within(best.array, l.array)
		alike := tier(l) == tier(best) && l.path[len(l.array):] == best.path[len(best.array):]
		// An array of bare strings may be mere tags.
		weighty := l.path != l.array || parseName(l.path).textRank() >= parseName(best.path).textRank() && 10*l.weight > best.weight
		if l == best || apart && alike && weighty {
			rivals = append(rivals, l.path)
		}
	}
	if len(rivals) > 1 {
		return "", &ColumnError{Option: "text", Ambiguous: true, Candidates: rivals}
	}
	return best.array, nil
}
