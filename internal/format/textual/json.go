package textual

import (
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/chorus/chorus/internal/format"
)

// errNested ends a scan that took JSON for flat, at the first text in an array.
var errNested = errors.New("the records hold arrays")

func startsAsJSON(head string) bool {
	decoder := newDecoder(strings.NewReader(head))
	if kind := decoder.PeekKind(); kind != '{' && kind != '[' {
		return false
	}
	// Text may start with "[1]" or "[sic]", but goes on as no JSON does.
	for range 6 {
		if _, err := decoder.ReadToken(); err != nil {
			return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		}
	}
	return true
}

// isJSONLines reports whether the first line is a record, with more to follow.
func isJSONLines(head string, named format.Kind) bool {
	head = strings.TrimSpace(head)
	end := strings.IndexAny(head, "\r\n")
	if end < 0 {
		return named == format.JSONL && !strings.HasPrefix(head, "[")
	}
	first := strings.TrimSpace(head[:end])
	return first[0] != '[' && (named == format.JSONL && first != "{" || jsontext.Value(first).IsValid(jsonOptions()))
}

// jsonOptions let through half an emoji, which scrapers leave when they cut a
// text. The window has checked the bytes themselves.
func jsonOptions() jsontext.Options {
	return json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

func newDecoder(r io.Reader) *jsontext.Decoder { return jsontext.NewDecoder(r, jsonOptions()) }

// scanJSON reads records as rows whose columns are dotted paths. It first takes
// them for flat; if they are not, a pass of its own finds the array of reviews.
func (f *Reader) scanJSON(w *window, kind format.Kind, visit format.Visitor) error {
	f.Names = nil
	if f.shape == nil && kind == format.JSON && strings.HasPrefix(strings.TrimSpace(w.text), "{") {
		return errNested
	}
	return newFlattener(f, visit).read(w, kind)
}

// A jsonReader hands out the tokens of one file, within the limits.
type jsonReader struct {
	*jsontext.Decoder
	limits format.Limits
	// start is the offset at which the current record began.
	start int64
}

// values calls read with the decoder before each line's value, or before each
// value at the top of the file, for which line is 0.
func (r *jsonReader) values(w *window, kind format.Kind, read func(line int) error) error {
	if kind == format.JSONL {
		var text strings.Reader
		r.Decoder = newDecoder(&text)
		options := jsonOptions()
		return w.lines(func(number int, line string) error {
			if line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")); line == "" {
				return nil
			}
			text.Reset(line)
			r.Reset(&text, options)
			r.start = 0
			if err := read(number); err != nil {
				return explainJSON(err, 0)
			}
			if r.InputOffset() < int64(len(line)) {
				return errors.New("the line goes on after its JSON value; JSON Lines has one value a line")
			}
			return nil
		})
	}
	var served int64
	lines := 1
	r.Decoder = newDecoder(format.ReaderFunc(func(p []byte) (int, error) {
		// The decoder would buffer one endless string whole.
		if served-r.start > int64(r.limits.RecordBytes+2*format.BlockBytes) {
			return 0, r.limits.RecordError()
		}
		n, err := w.Read(p[:min(len(p), format.BlockBytes)])
		served += int64(n)
		lines += bytes.Count(p[:n], []byte("\n"))
		return n, err
	}))
	for {
		var err error
		if r.PeekKind() != 0 {
			err = read(0)
		} else if _, err = r.ReadToken(); errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			unread := r.UnreadBuffer()
			if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
				unread = unread[min(max(syntax.ByteOffset-r.InputOffset(), 0), int64(len(unread))):]
			}
			return explainJSON(err, lines-bytes.Count(unread, []byte("\n")))
		}
	}
}

// explainJSON rewords the decoder's errors, and unwraps ours from them.
func explainJSON(err error, line int) error {
	if limit, ok := errors.AsType[*format.LimitError](err); ok {
		return limit
	}
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok {
		if strings.HasPrefix(err.Error(), "jsontext: ") {
			return errors.Unwrap(err)
		}
		return err
	}
	place := fmt.Sprintf("byte %d", syntax.ByteOffset+1)
	if line > 0 {
		place = fmt.Sprintf("line %d (%s)", line, place)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the JSON is cut short at %s; copy or export it again", place)
	}
	return fmt.Errorf("not valid JSON at %s: %w", place, syntax.Err)
}

// each calls read before each member of the object or array that comes next.
func (r *jsonReader) each(read func() error) error {
	if _, err := r.ReadToken(); err != nil {
		return err
	}
	if r.StackDepth() > r.limits.Depth {
		return r.limits.DepthError()
	}
	for kind := r.PeekKind(); kind != '}' && kind != ']' && kind != 0; kind = r.PeekKind() {
		if err := read(); err != nil {
			return err
		}
	}
	_, err := r.ReadToken()
	return err
}

// A node is a dotted path. Arrays add nothing to a path.
type node struct {
	path     string
	children map[string]*node
	// column is the path's place among the file's names, once it has a value.
	column int
}

// A pathTree gives each path one node.
type pathTree struct {
	root  node
	paths map[string]*node
}

func newPathTree() *pathTree {
	return &pathTree{root: node{column: -1}, paths: map[string]*node{}}
}

// member reads the name of an object's member, and returns its node.
func (t *pathTree) member(r *jsonReader, parent *node) (*node, error) {
	const longestPath = 4096
	quoted, err := r.ReadValue()
	if child := parent.children[string(quoted)]; child != nil || err != nil {
		return child, err
	}
	key, _ := jsontext.AppendUnquote(nil, quoted) // Only half an emoji fails, and is replaced.
	path := strings.TrimPrefix(parent.path+"."+string(key), ".")
	if len(path) > longestPath {
		return nil, fmt.Errorf("a field's path is over the limit of %d bytes; shorten %.40q", longestPath, path)
	}
	child := t.paths[path]
	if child == nil {
		if len(t.paths) == r.limits.Columns {
			return nil, r.limits.ColumnsError()
		}
		child = &node{path: path, column: -1}
		t.paths[path] = child
	}
	if parent.children == nil {
		parent.children = map[string]*node{}
	}
	if len(parent.children) < r.limits.Columns {
		parent.children[string(quoted)] = child
	}
	return child, nil
}

// name is the node's column name. Only a bare value, in no object, has no path.
func (n *node) name() string { return cmp.Or(n.path, "text") }
