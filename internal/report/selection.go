package report

import (
	"bytes"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/column"
	"github.com/chorus/chorus/internal/typeset"
)

// selection returns what the filters kept, or nil. A condition may name a customer, so it is masked as reviews are.
func (o Options) selection() *column.Selection {
	if o.Selection == nil {
		return nil
	}
	s := *o.Selection
	s.Where = slices.Clone(s.Where)
	for i, condition := range s.Where {
		if at := strings.IndexAny(condition, "=<>") + 1; o.masks {
			s.Where[i] = condition[:at] + o.Masker().Text(condition[at:])
		}
	}
	return &s
}

// SelectionPhrase is empty where there was no filter.
func (o Options) SelectionPhrase() string {
	s := o.selection()
	if s == nil {
		return ""
	}
	return "Filtered to " + s.Conditions() + ": " + typeset.Thousands(s.Rows) + " of " + typeset.Count(s.Of, "row") + "."
}

// preface draws the filter above all else, since it bears on every figure.
func (o Options) preface(p page) []byte {
	var out bytes.Buffer
	if phrase := o.SelectionPhrase(); phrase != "" {
		p.Footnote(&out, phrase)
		out.WriteByte('\n')
	}
	return bytes.TrimLeft(out.Bytes(), "\n")
}

// withFilterColumn adds the filter, if there was one, to a table whose rows are all of one kind.
func (o Options) withFilterColumn(rows [][]string) [][]string {
	if phrase := o.SelectionPhrase(); phrase != "" {
		rows[0] = append(rows[0], "filter")
		for i := 1; i < len(rows); i++ {
			rows[i] = append(rows[i], phrase)
		}
	}
	return rows
}
