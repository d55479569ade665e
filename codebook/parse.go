package codebook

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Load reads the book in a file, as [Parse] does.
func Load(path string) (*Book, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	return parse(data, path)
}

// Parse reads a book in YAML or JSON. Its error joins an [*Error] for each of the first ten mistakes.
func Parse(data []byte) (*Book, error) { return parse(data, "") }

func parse(data []byte, file string) (*Book, error) {
	const mostTold = 10
	r := reader{lines: map[place]int{{}: 1}}
	if root := r.root(data); r.mistakes == nil {
		r.readBook(root)
		// A later version may have other fields, and a field that was not read would only be missed again.
		if all := r.book.mistakes(r.lines); r.book.Version > Version {
			r.mistakes = all[:1]
		} else if r.mistakes == nil {
			r.mistakes = all
		}
	}
	if r.mistakes == nil {
		return &r.book, nil
	}
	slices.SortStableFunc(r.mistakes, func(a, b *Error) int { return cmp.Compare(a.Line, b.Line) })
	var all []error
	for _, mistake := range r.mistakes[:min(len(r.mistakes), mostTold)] {
		mistake.File, all = file, append(all, mistake)
	}
	return nil, errors.Join(all...)
}

// A reader makes a Book of YAML's nodes, so that it knows each value's line and takes it as it was typed.
type reader struct {
	book     Book
	lines    map[place]int
	mistakes []*Error
}

func (r *reader) refuse(line int, cause string, args ...any) {
	r.mistakes = append(r.mistakes, &Error{Line: line, Cause: fmt.Sprintf(cause, args...)})
}

func lineOf(node ast.Node) int { return node.GetToken().Position.Line }

// root returns the one document of a file.
func (r *reader) root(data []byte) (root ast.Node) {
	if len(data) > MaxBytes {
		r.refuse(0, "a book can have at most %d bytes", MaxBytes)
		return nil
	}
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	source := string(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")))
	for index, line := range strings.Split(source, "\n") {
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			r.refuse(index+1, "this is not UTF-8 text; save the book as UTF-8")
			return nil
		}
	}
	tokens := lexer.Tokenize(source)
	if r.checkShape(tokens); r.mistakes != nil {
		return nil
	}
	file, err := parser.Parse(tokens, 0)
	if syntax, placed := errors.AsType[yaml.Error](err); placed && syntax.GetToken() != nil {
		r.refuse(syntax.GetToken().Position.Line, "%.200s; indent with spaces, as the lines around do, and put a text with a colon in double quotes", syntax.GetMessage())
		return nil
	} else if err != nil {
		r.refuse(0, "%v", err)
		return nil
	}
	for _, document := range file.Docs {
		if _, isDirective := document.Body.(*ast.DirectiveNode); document.Body == nil || isDirective {
			continue
		}
		if root != nil {
			r.refuse(lineOf(document.Body), `a second document starts here; keep one "version" and one "points"`)
		}
		root = document.Body
	}
	return root
}

// checkShape spares the parser, whose work grows with the square of the depth, and of a mapping's fields.
func (r *reader) checkShape(tokens token.Tokens) {
	const deepest, mostFields = 16, 20 * MaxPoints
	var brackets, fields int
	var indents []int
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets = max(0, brackets-1)
		case token.MappingValueType:
			if fields++; fields > mostFields {
				r.refuse(t.Position.Line, "a book can have at most %d points, and this has too many fields for that", MaxPoints)
				return
			}
		case token.AnchorType, token.AliasType, token.TagType, token.MappingKeyType:
			r.refuse(t.Position.Line, "a text that starts with %.1s must be in double quotes", t.Value)
			return
		}
		if opens := t.Type == token.SequenceEntryType || t.NextType() == token.MappingValueType; opens && brackets == 0 {
			outer, _ := slices.BinarySearch(indents, t.Position.Column)
			indents = append(indents[:outer], t.Position.Column)
		}
		if brackets+len(indents) > deepest {
			r.refuse(t.Position.Line, "this is nested more than %d deep", deepest)
			return
		}
	}
}

// fields calls read with each of a mapping's fields, and refuses those that are not known.
func (r *reader) fields(mapping *ast.MappingNode, point int, known []string, read func(field string, value ast.Node)) {
	for _, pair := range mapping.Values {
		typed := pair.Key.GetToken().Value
		field := strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(typed))
		if _, repeated := r.lines[place{point: point, field: field}]; repeated {
			r.refuse(lineOf(pair.Key), "%s is given twice", field)
		} else if !slices.Contains(known, field) {
			r.refuse(lineOf(pair.Key), "%.40q is no field here; those are %s", typed, joined(known))
		} else {
			r.lines[place{point: point, field: field}] = lineOf(pair.Key)
			read(field, pair.Value)
		}
	}
}

func (r *reader) readBook(root ast.Node) {
	mapping, isMapping := root.(*ast.MappingNode)
	if !isMapping {
		r.refuse(1, `this is no codebook; one starts with "version: %d" and "points:"`, Version)
		return
	}
	r.fields(mapping, 0, []string{"version", "points"}, func(field string, value ast.Node) {
		if field == "points" {
			for _, item := range itemsOf(value) {
				r.readPoint(item)
			}
			return
		}
		typed := r.text(field, value)
		var err error
		if r.book.Version, err = strconv.Atoi(typed); err != nil || r.book.Version < 1 {
			r.refuse(lineOf(value), "the version must be a whole number such as %d, not %.40q", Version, typed)
		}
	})
}

func (r *reader) readPoint(node ast.Node) {
	mapping, isMapping := node.(*ast.MappingNode)
	if !isMapping {
		r.refuse(lineOf(node), `a point is written as "- name: ...", with "polarity: negative" or "polarity: positive" under its name`)
		return
	}
	var p Point
	number, known := len(r.book.Points)+1, []string{"id", "name", "polarity", "match"}
	for _, l := range p.lists() {
		known = append(known, l.field)
	}
	r.lines[place{point: number}] = lineOf(node)
	r.fields(mapping, number, known, func(field string, value ast.Node) {
		switch field {
		case "id":
			p.ID = r.text(field, value)
		case "name":
			p.Name = r.text(field, value)
		case "polarity":
			p.Polarity = Polarity(strings.ToLower(r.text(field, value)))
		case "match":
			p.Match = Match(strings.ToLower(r.text(field, value)))
		default:
			texts := p.lists()[slices.IndexFunc(p.lists(), func(l list) bool { return l.field == field })].texts
			for index, item := range itemsOf(value) {
				at := place{number, field, index + 1}
				*texts, r.lines[at] = append(*texts, r.text(nameOf(at), item)), lineOf(item)
			}
		}
	})
	p.ID = cmp.Or(p.ID, IDOf(p.Name))
	r.book.Points = append(r.book.Points, p)
}

// itemsOf takes a lone value for a list of one.
func itemsOf(node ast.Node) []ast.Node {
	switch node := node.(type) {
	case *ast.SequenceNode:
		return node.Values
	case *ast.NullNode:
		return nil
	}
	return []ast.Node{node}
}

// text returns a value as it was typed, so that 007 and no stay words.
func (r *reader) text(what string, node ast.Node) string {
	switch node := node.(type) {
	case *ast.NullNode:
		return ""
	case *ast.LiteralNode:
		return strings.TrimSpace(node.Value.Value)
	case ast.ScalarNode:
		return strings.TrimSpace(node.GetToken().Value)
	}
	r.refuse(lineOf(node), "%s must be one text; put it in double quotes if it has a colon or a bracket", what)
	return ""
}
