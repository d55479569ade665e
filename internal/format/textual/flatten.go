package textual

import (
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	"fmt"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/format"
)

// A flattener turns JSON records into rows. Where the reviews are an array
// inside a record, each becomes a row that also has the fields around it.
type flattener struct {
	jsonReader
	*pathTree
	file  *Reader
	visit format.Visitor

	line, rows int
	inArray    int
	// waiting holds the reviews of an open record, whose own fields may follow them.
	waiting      []*record
	waitingBytes int
	cells        []string
	inner        jsontext.Decoder
}

type record struct {
	fields []field
	parent *record
	// messages are the starts and ends, in fields, of those of a ticket.
	messages [][2]int
	// hasReviews is true of a parent, and sent once one of them has been visited.
	hasReviews, sent bool
}

type field struct {
	column int
	value  string
}

// mostWaitingBytes lets one record that wraps a whole export be streamed.
const mostWaitingBytes = 32 << 20

func newFlattener(f *Reader, visit format.Visitor) *flattener {
	return &flattener{limits: f.Limits, pathTree: newPathTree(), file: f, visit: visit}
}

func (l *flattener) read(w *window, kind format.Kind) error {
	err := l.values(w, kind, func(line int) error {
		l.line = line
		if l.file.shape != nil && l.file.shape.keyColumn != "" {
			return l.each(l.keyed)
		}
		return l.record(&l.root, nil)
	})
	l.file.Keys = l.file.Keys[:0]
	for _, member := range l.root.children {
		l.file.Keys = append(l.file.Keys, member.path)
	}
	return format.AtRow(l.rows+len(l.waiting)+1, err)
}

// keyed reads one member of an object whose names are products or ids.
func (l *flattener) keyed() error {
	key, err := l.ReadToken()
	if err != nil {
		return err
	}
	if l.file.Names == nil {
		l.file.Names = []string{l.file.shape.keyColumn}
	}
	return l.record(&l.root, &record{fields: []field{{0, key.String()}}})
}

// record reads a value as a review, or as the parent of some.
func (l *flattener) record(n *node, parent *record) error {
	if l.PeekKind() == '[' && (n == &l.root || l.leadsToReviews(n)) {
		around, _ := l.StackIndex(l.StackDepth())
		return l.each(func() error {
			if kind := l.PeekKind(); around == '[' && (kind == '"' || kind == '0') {
				return format.ErrNotRecords
			}
			return l.record(n, parent)
		})
	}
	if v := l.file.Verbatim; v != nil && parent == nil && l.file.RecordsPath == "" {
		if v.Record = nil; l.PeekKind() == '{' {
			whole, err := l.ReadValue()
			if err != nil {
				return err
			}
			defer l.readFrom(whole)()
			v.Record = whole
		}
	}
	r := &record{parent: parent, fields: make([]field, 0, min(len(l.file.Names), 32))}
	if parent != nil {
		parent.hasReviews = true
	}
	l.start = l.InputOffset()
	if err := l.value(n, r); err != nil {
		return err
	}
	l.start = l.InputOffset()
	if !r.hasReviews {
		l.addFollowUps(r)
		l.waiting = append(l.waiting, r)
		l.waitingBytes += 64 + 24*cap(r.fields)
	}
	if n == &l.root || l.waitingBytes > mostWaitingBytes {
		return l.send()
	}
	return nil
}

// readFrom turns to a value that was read whole, until resume is called.
func (l *flattener) readFrom(whole jsontext.Value) (resume func()) {
	outer := l.Decoder
	l.inner.Reset(bytes.NewBuffer(whole), jsonOptions())
	l.Decoder = &l.inner
	return func() { l.Decoder, l.start = outer, outer.InputOffset() }
}

// addFollowUps gives a ticket a field of its customer's messages.
func (l *flattener) addFollowUps(r *record) {
	if r.messages == nil {
		return
	}
	f, named := l.file, make([]format.Field, len(r.fields))
	for i, field := range r.fields {
		named[i] = format.Field{Name: f.Names[field.column], Value: field.value}
	}
	var messages [][]format.Field
	for _, message := range r.messages {
		messages = append(messages, named[message[0]:message[1]])
	}
	ticket := slices.Concat(named[:r.messages[0][0]], named[r.messages[len(messages)-1][1]:])
	if words := f.shape.thread.FollowUps(ticket, messages); words != "" {
		r.fields = append(r.fields, field{l.columnOf(format.FollowUps), words})
	}
}

// columnOf adds a name to the file's, if it is new.
func (l *flattener) columnOf(name string) int {
	if column := slices.Index(l.file.Names, name); column >= 0 {
		return column
	}
	l.file.Names = append(l.file.Names, name)
	return len(l.file.Names) - 1
}

func (l *flattener) leadsToReviews(n *node) bool {
	shape := l.file.shape
	return shape != nil && shape.records != "" && format.Within(shape.records, n.path)
}

// value adds what comes next to r's fields.
func (l *flattener) value(n *node, r *record) error {
	switch l.PeekKind() {
	case '{':
		return l.each(func() error {
			child, err := l.member(&l.jsonReader, n)
			if err != nil {
				return err
			}
			return l.value(child, r)
		})
	case '[':
		if l.leadsToReviews(n) {
			return l.record(n, r)
		}
		l.inArray++
		defer func() { l.inArray-- }()
		isThread := l.file.shape != nil && l.file.shape.thread != nil && l.file.shape.thread.Array == n.path
		return l.each(func() error {
			start, isMessage := len(r.fields), isThread && l.PeekKind() == '{'
			err := l.value(n, r)
			if isMessage && l.inArray == 1 {
				r.messages = append(r.messages, [2]int{start, len(r.fields)})
			}
			return err
		})
	}
	token, err := l.ReadToken()
	f := l.file
	switch {
	case err != nil:
		return err
	case l.InputOffset()-l.start > int64(l.limits.RecordBytes):
		return l.limits.RecordError()
	case l.inArray > 0 && f.shape == nil && token.Kind() == '"':
		return errNested
	case r.sent && f.Options.Judge.Matters(n.path):
		return fmt.Errorf("the field %q follows more reviews than can wait for it; put it before them, or write JSON Lines", n.path)
	case r.sent:
		return nil
	}
	if n.column < 0 {
		n.column = l.columnOf(n.name())
	}
	if token.Kind() != 'n' {
		value := token.String()
		r.fields = append(r.fields, field{n.column, value})
		l.waitingBytes += len(value)
		f.Verbatim.Set(n.column, typeOf(token.Kind()), "")
	}
	return nil
}

func typeOf(kind jsontext.Kind) format.Type {
	switch kind {
	case '0':
		return format.Number
	case 't', 'f':
		return format.Boolean
	}
	return format.String
}

// send visits the waiting reviews.
func (l *flattener) send() error {
	for _, review := range l.waiting {
		l.rows++
		l.cells = slices.Grow(l.cells[:0], len(l.file.Names))[:len(l.file.Names)]
		clear(l.cells)
		// An array that does not hold the reviews becomes one cell, a value a line.
		var lists map[int][]string
		for r := review; r != nil; r = r.parent {
			r.sent = true
			for _, f := range r.fields {
				if l.cells[f.column] == "" {
					l.cells[f.column] = f.value
					continue
				}
				if lists == nil {
					lists = map[int][]string{}
				}
				lists[f.column] = append(lists[f.column], f.value)
			}
		}
		for column, more := range lists {
			l.cells[column] += "\n" + strings.Join(more, "\n")
		}
		if row := cmp.Or(l.line, l.rows); !format.Blank(l.cells) || l.file.Verbatim != nil {
			if err := l.visit(row, l.cells); err != nil {
				return format.AtRow(row, err)
			}
		}
	}
	clear(l.waiting)
	l.waiting, l.waitingBytes = l.waiting[:0], 0
	return nil
}
