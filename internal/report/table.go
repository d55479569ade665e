package report

import (
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/chorus/chorus/internal/printable"
	"github.com/chorus/chorus/internal/typeset"
)

// A Table is figures in rows, each row after one or more labels.
type Table struct {
	// Title and Note stand above and below the table, if given.
	Title, Note string
	// Labels is the number of columns that are set to the left.
	Labels int
	Header []string
	Rows   [][]string
}

// Add appends a row, which may be shorter than the header.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, cells) }

// Draw returns the table as Markdown, or as aligned text in any other format.
func (t *Table) Draw(format Format) string {
	clean, rows := printable.Line, append([][]string{t.Header}, t.Rows...)
	if format == Markdown {
		clean = typeset.Markdown{}.EscapeInline
	}
	widths := make([]int, len(t.Header))
	for i, row := range rows {
		rows[i] = make([]string, len(widths))
		for column, cell := range row {
			rows[i][column] = clean(cell)
			widths[column] = max(widths[column], runewidth.StringWidth(rows[i][column]))
		}
	}

	var out strings.Builder
	if t.Title != "" && format == Markdown {
		out.WriteString("**" + clean(t.Title) + "**\n\n")
	} else if t.Title != "" {
		out.WriteString(clean(t.Title) + "\n\n")
	}
	for i, row := range rows {
		if format != Markdown {
			out.WriteString(t.alignedRow(row, widths))
			continue
		}
		out.WriteString("| " + strings.Join(row, " | ") + " |\n")
		if i == 0 {
			out.WriteString("|" + strings.Repeat("---|", t.Labels) + strings.Repeat("--:|", len(widths)-t.Labels) + "\n")
		}
	}
	if t.Note != "" {
		out.WriteString("\n" + clean(t.Note) + "\n")
	}
	return out.String()
}

func (t *Table) alignedRow(cells []string, widths []int) string {
	for column, cell := range cells {
		if column < t.Labels {
			cells[column] = typeset.PadRight(cell, widths[column])
		} else {
			cells[column] = typeset.PadLeft(cell, widths[column])
		}
	}
	return strings.TrimRight(strings.Join(cells, "  "), " ") + "\n"
}
