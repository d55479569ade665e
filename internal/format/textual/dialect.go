package textual

import (
	"errors"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/format"
)

// A fit is how well a dialect explains the start of a file.
type fit struct {
	dialect
	judge format.Judge
	rows  []format.Row
	// even is the share of rows that are as wide as the first or the header.
	even  float64
	width int
	named bool
	// err is the fault that ended the rows, if one did.
	err error
}

// sniff finds the dialect under which the first rows are most like a table.
func (f *Reader) sniff(head string, whole bool) fit {
	dialects := []dialect{{separator: ','}, {separator: '\t'}, {separator: '\t', plain: true}, {separator: ';'}, {separator: '|'}}
	if format.Kind(f.Options.Format) == format.TSV {
		dialects = dialects[1:3]
	}
	single := f.try(dialect{}, head, whole)
	best := single
	firstLine, _, _ := strings.Cut(head, "\n")
	for _, d := range dialects {
		if strings.IndexByte(head, d.separator) < 0 {
			continue
		}
		tried := f.try(d, head, whole)
		if tried.width > 1 && (best.width <= 1 || tried.score() > best.score()) {
			best = tried
		}
		// A table that breaks in its first row must not pass for a list of lines.
		if len(tried.rows) == 0 && tried.err != nil && !single.named && !strings.HasPrefix(head, `"`) && !strings.Contains(firstLine, string(d.separator)+" ") {
			single = tried
		}
	}
	// Commas in a list of reviews make no table.
	if !best.named && (single.named || best.width <= 1 || best.even < 0.8 && (best.err == nil || single.err == nil) || best.isPunctuation()) {
		return single
	}
	return best
}

// isPunctuation reports whether the separators all read as those of prose: a
// space follows each, and they set no number or date apart.
func (t fit) isPunctuation() bool {
	return !slices.ContainsFunc(t.rows, func(row format.Row) bool { return !isSpaced(row.Cells) }) && !t.hasValues()
}

func isSpaced(cells []string) bool {
	return !slices.ContainsFunc(cells[1:], func(cell string) bool { return !strings.HasPrefix(cell, " ") })
}

// hasValues reports whether most rows have a number or a date.
func (t fit) hasValues() bool { return t.judge.HasValues(t.rows) }

func (t fit) score() float64 {
	score := t.even + float64(min(t.width, 20))/1000
	if t.named {
		score++
	}
	if t.err != nil {
		score -= 0.1
	}
	return score
}

func (f *Reader) try(d dialect, head string, whole bool) fit {
	t := fit{dialect: d, judge: f.Options.Judge}
	w := &window{text: head, ended: whole, lf: len(head), cr: len(head), limits: f.Limits, err: format.ErrStop}
	if err := d.records(w, format.CollectSample(&t.rows)); !errors.Is(err, format.ErrStop) {
		t.err = err
	}
	if len(t.rows) == 0 {
		return t
	}
	start, named := f.Options.Judge.FindHeader(t.rows)
	t.rows, t.named, t.width = t.rows[start:], named, len(t.rows[start].Cells)
	for _, row := range t.rows {
		if len(row.Cells) == t.width {
			t.even++
		}
	}
	t.even /= float64(len(t.rows))
	// A sentence with a comma may have words that name columns: "I wrote to support, no answer."
	if header := t.rows[0].Cells; t.width > 1 && isSpaced(header) && (t.even <= 0.5 || strings.HasSuffix(header[t.width-1], ".")) && !t.hasValues() {
		t.named = false
	}
	return t
}

// isDelimited reports whether a file whose name does not say so is a table.
func (f *Reader) isDelimited(head string, whole bool) bool {
	t := f.sniff(head, whole)
	return t.named || t.width > 1 && t.even >= 0.9 && len(t.rows) > 1 && (t.separator == '\t' || t.width > 3 || t.hasValues())
}
