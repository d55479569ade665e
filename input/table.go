package input

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/header"
	"github.com/chorus/chorus/internal/phrase"
	"github.com/chorus/chorus/internal/value"
)

// A table finds the header among the first rows of a sheet or a delimited
// file, and passes on the rows below it.
type table struct {
	file  *file
	visit format.Visitor
	// delimited is true where a row of the wrong width means a broken row.
	delimited bool

	sample []format.Row
	// headers has the header and any rows under it that belong to it.
	headers [][]string
	started bool
	short   value.Tally
	repeats value.Tally
	totals  value.Tally
}

// A top is how a grid starts: its header's rows as written, the names that they give, and the row above the first record.
type top struct {
	rows  [][]string
	names []string
	end   int
}

func (t *table) add(row int, cells []string) error {
	switch {
	case format.Blank(cells):
		return nil
	case t.started:
		return t.pass(row, cells)
	case errors.Is(format.CollectSample(&t.sample)(row, cells), format.ErrStop):
		return t.start()
	}
	return nil
}

func (t *table) finish() error {
	if !t.started && len(t.sample) > 0 {
		if err := t.start(); err != nil {
			return err
		}
	}
	t.file.remarks = slices.Concat(t.file.remarks,
		t.short.Note("with fewer cells than the header; the missing cells count as empty"),
		t.totals.Note("skipped as a total"),
		t.repeats.Note("skipped for repeating the header"))
	return nil
}

func (t *table) start() error {
	f := t.file
	first, hasHeader, _ := header.Find(t.sample, f.asked)
	if first > 0 {
		f.remark("skipped %s above row %d as a title", phrase.Plural(first, "row"), t.sample[first].Number)
	}
	rows := t.sample[first:]
	names := make([]string, len(rows[0].Cells))
	end := rows[0].Number - 1
	if f.headerless = !hasHeader; hasHeader {
		var more int
		names, more = header.Survey(rows[0].Cells, rows[1:], f.asked)
		for _, row := range rows[:1+more] {
			t.headers = append(t.headers, row.Cells)
		}
		rows, end = rows[1+more:], rows[more].Number
	}
	f.names, t.started, t.sample = format.DistinctNames(names), true, nil
	f.top = top{t.headers, slices.Clip(f.names), end}
	for _, row := range rows {
		if err := t.pass(row.Number, row.Cells); err != nil {
			return format.AtRow(row.Number, err)
		}
	}
	return nil
}

func (t *table) pass(row int, cells []string) error {
	f := t.file
	switch width := len(f.names); {
	case isRule(cells):
		return nil
	case width > 1 && isTotal(cells):
		t.totals.Add(f.name, row, strings.Join(cells, " "))
		return nil
	case len(cells) > width && format.Blank(cells[width:]):
		cells = cells[:width]
	case len(cells) > width && t.delimited:
		return fmt.Errorf("%d cells where the first row has %d; put quotes around a cell that holds the separator", len(cells), width)
	case len(cells) > width:
		f.names = format.DistinctNames(append(f.names, make([]string, len(cells)-width)...))
	case len(cells) == 1 && width > 1 && t.delimited:
		return fmt.Errorf("1 cell (%.40q) where the first row has %d; put quotes around a cell that holds a line break, or remove the row", cells[0], width)
	case len(cells) < width && t.delimited:
		t.short.Add(f.name, row, cells[0])
	}
	// Exports joined end to end repeat their header.
	for _, names := range t.headers {
		if len(cells) > 1 && len(cells) == len(names) && strings.TrimPrefix(cells[0], "\ufeff") == names[0] && slices.Equal(cells[1:], names[1:]) {
			t.repeats.Add(f.name, row, cells[0])
			return nil
		}
	}
	return t.visit(row, cells)
}

// isRule reports whether a row only draws a line, or closes a Markdown code block.
func isRule(cells []string) bool {
	if len(cells) == 1 {
		return cells[0] == "```"
	}
	return !slices.ContainsFunc(cells, func(cell string) bool {
		return strings.ContainsFunc(cell, func(r rune) bool { return r != '-' && r != '=' && r != ' ' })
	})
}

// isTotal knows the row that a spreadsheet adds under a table: one such word, and numbers.
func isTotal(cells []string) bool {
	words := 0
	for _, cell := range cells {
		if len(cell) > 24 {
			return false
		}
	}
	for _, cell := range cells {
		switch strings.ToLower(strings.Trim(cell, ": ")) {
		case "total", "totals", "grand total", "subtotal", "sum", "summe", "gesamt", "totale", "合计", "合計":
			words++
		case "":
		default:
			if _, isNumber := value.ParseNumber(strings.TrimSpace(cell)); !isNumber {
				return false
			}
		}
	}
	return words == 1
}
