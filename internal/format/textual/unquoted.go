package textual

import (
	"errors"
	"strings"
)

// A recordParser reads a table whose writer may have quoted nothing, so that a
// quote or a carriage return in a review only looks like syntax. It takes one
// for text where that gives rows as wide as the row before.
type recordParser struct {
	dialect
	w     *window
	cells []string
	// width is that of the last record of several cells, and endedInLF tells how it ended.
	width     int
	endedInLF bool
}

// next consumes a record.
func (p *recordParser) next() ([]string, error) {
	w := p.w
	text, firstLine := w.text, w.text[:w.lineEnd(w.text)]
	cells, rest, err := p.record(w, p.cells[:0])
	switch {
	case p.width == 0:
	case err == nil && len(text)-len(rest) > len(firstLine) && p.areRows(text[:len(text)-len(rest)]),
		p.separator == '\t' && (errors.Is(err, errAfterQuote) || errors.Is(err, errOpenQuote)) && strings.Count(firstLine, "\t") == p.width-1:
		w.rewind()
		cells, rest, err = dialect{separator: p.separator, plain: true}.record(w, p.cells[:0])
	case err == nil && p.endedInLF && len(rest) > 1 && rest[0] == '\r' && rest[1] != '\r' && rest[1] != '\n':
		// Two true rows would join into one that is too wide.
		ahead := w.withoutCR()
		ahead.limits.Columns = p.width
		if joined, after, err := p.record(ahead, nil); errors.Is(err, errMoreText) {
			return nil, err
		} else if len(joined) == p.width {
			joined[p.width-1] = strings.TrimSuffix(joined[p.width-1], "\r")
			cells, rest = joined, after
		}
	}
	if err != nil {
		return nil, err
	}
	if p.cells = cells; len(cells) > 1 {
		p.width, p.endedInLF = len(cells), strings.HasPrefix(strings.TrimPrefix(rest, "\r"), "\n")
	}
	_, err = w.endRecord(rest)
	return cells, err
}

// areRows reports whether each line of a record is a row of its own, as when
// one review opens with a quote and a later one ends in an inch mark. Any
// separator but a tab is common in prose, so numbers must line up as well.
func (p *recordParser) areRows(record string) bool {
	var first []string
	separator, numbered := string(p.separator), false
	for line := range strings.FieldsFuncSeq(record, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if strings.Count(line, separator) != p.width-1 {
			return false
		}
		cells := strings.Split(line, separator)
		if first == nil {
			first = cells
			continue
		}
		for i, cell := range cells {
			if (i == 0 || cell != "" && first[i] != "") && (isNumeric(cell) != isNumeric(first[i]) || cell == "" && first[i] != "") {
				return false
			}
			numbered = numbered || isNumeric(cell)
		}
	}
	return p.separator == '\t' || numbered && p.width > 2
}

// isNumeric reports whether a cell is a number, a date or a time in digits.
func isNumeric(cell string) bool {
	return strings.ContainsAny(cell, "0123456789") && strings.Trim(cell, "0123456789.,:/-+TZ ") == ""
}
