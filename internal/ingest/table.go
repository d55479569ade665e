package ingest

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// sampleRows is how many rows are looked at to find a header or a separator.
const sampleRows = 40

type sampleRow struct {
	number int
	cells  []string
}

// collectSample keeps the first rows that are not blank, then stops the scan.
func collectSample(sample *[]sampleRow) visitor {
	return func(row int, cells []string) error {
		if !blank(cells) {
			*sample = append(*sample, sampleRow{row, slices.Clone(cells)})
		}
		if len(*sample) == sampleRows {
			return errStop
		}
		return nil
	}
}

// A table finds the header among the first rows of a sheet or a delimited
// file, and passes on the rows below it.
type table struct {
	file  *file
	visit visitor
	// delimited is true where a row of the wrong width means a broken row.
	delimited bool

	sample  []sampleRow
	header  []string
	started bool
	short   tally
	repeats tally
}

func (t *table) add(row int, cells []string) error {
	switch {
	case blank(cells):
		return nil
	case t.started:
		return t.pass(row, cells)
	case errors.Is(collectSample(&t.sample)(row, cells), errStop):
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
		t.short.note("with fewer cells than the header; the missing cells count as empty"),
		t.repeats.note("passed over for repeating the header"))
	return nil
}

func (t *table) start() error {
	f := t.file
	first, hasHeader, _ := findHeader(t.sample, f.opts.asked())
	if first > 0 {
		f.remark("passed over %s above row %d as a title", plural(first, "row"), t.sample[first].number)
	}
	rows := t.sample[first:]
	names := make([]string, len(rows[0].cells))
	if f.headerless = !hasHeader; hasHeader {
		t.header, rows = rows[0].cells, rows[1:]
		copy(names, t.header)
	}
	f.names, t.started, t.sample = distinctNames(names), true, nil
	for _, row := range rows {
		if err := t.pass(row.number, row.cells); err != nil {
			return atRow(row.number, err)
		}
	}
	return nil
}

func (t *table) pass(row int, cells []string) error {
	f := t.file
	switch width := len(f.names); {
	case len(cells) > width && blank(cells[width:]):
		cells = cells[:width]
	case len(cells) > width && t.delimited:
		return fmt.Errorf("%d cells where the first row has %d; put quotes around a cell that holds the separator", len(cells), width)
	case len(cells) > width:
		f.names = distinctNames(append(f.names, make([]string, len(cells)-width)...))
	case len(cells) == 1 && width > 1 && t.delimited:
		return fmt.Errorf("1 cell (%.40q) where the first row has %d; put quotes around a cell that holds a line break, or remove the row", cells[0], width)
	case len(cells) < width && t.delimited:
		t.short.add(f.name, row, cells[0])
	}
	// Exports joined end to end repeat their header.
	if len(cells) > 1 && len(cells) == len(t.header) && strings.TrimPrefix(cells[0], "\ufeff") == t.header[0] && slices.Equal(cells[1:], t.header[1:]) {
		t.repeats.add(f.name, row, cells[0])
		return nil
	}
	return t.visit(row, cells)
}

// distinctNames tidies a header so that every column has a name of its own.
func distinctNames(header []string) []string {
	names := make([]string, len(header))
	taken := map[string]bool{}
	for i, name := range header {
		if name = strings.Clone(strings.Join(strings.Fields(name), " ")); name == "" {
			name = "column " + strconv.Itoa(i+1)
		}
		for taken[name] {
			name += " (column " + strconv.Itoa(i+1) + ")"
		}
		names[i], taken[name] = name, true
	}
	return names
}

// findHeader returns the row that starts the table, below any title; whether
// it is a header; and whether that is sure, because it names a text column.
func findHeader(rows []sampleRow, asked []string) (first int, hasHeader, named bool) {
	counts := make([]int, len(rows))
	for i, row := range rows {
		counts[i] = filled(row.cells)
	}
	usual := slices.Sorted(slices.Values(counts))[len(counts)*3/4]
	widestAbove := 0
	for i, row := range rows[:min(len(rows), sampleRows/2)] {
		if counts[i] > widestAbove && 2*counts[i] > usual && namesText(row.cells, asked) {
			return i, true, true
		}
		widestAbove = max(widestAbove, counts[i])
	}
	// Rows are passed over only above a header: without one, they may be reviews.
	wide := slices.IndexFunc(counts, func(count int) bool { return 2*count > usual })
	if wide < sampleRows/2 && isHeader(rows[wide].cells, rows[wide+1:]) {
		return wide, true, false
	}
	return 0, false, false
}

// namesText reports whether a row is a header that names the reviews, or a
// column that the user asked for.
func namesText(cells, asked []string) bool {
	if slices.ContainsFunc(cells, func(cell string) bool { return len(cell) > 1 && isValue(cell) }) && filled(cells) < 8 {
		return false
	}
	known := 0
	for _, cell := range cells {
		cell = strings.TrimSpace(cell)
		if !isValue(cell) && slices.ContainsFunc(asked, func(name string) bool { return strings.EqualFold(name, cell) }) {
			return true
		}
		if len(cell) > 60 {
			continue
		}
		// A review may well be "Good comment", so one loose name is not enough.
		if n := parseName(cell); n.unknown == 0 && n.textRank() > 0 {
			known += 2
		} else if n.unknown == 0 && n.has(kindRating|kindProduct|kindDate|kindTitle) || n.textRank() > 0 {
			known++
		}
	}
	return known >= 2
}

// isHeader judges a row of unfamiliar names by how it differs from the rows below.
func isHeader(cells []string, below []sampleRow) bool {
	if slices.ContainsFunc(cells, isValue) {
		return false
	}
	questions, sentences := false, false
	for _, cell := range cells {
		cell = strings.TrimSpace(cell)
		questions = questions || strings.HasSuffix(cell, "?") || strings.HasSuffix(cell, ":")
		sentences = sentences || countWords(cell) > 3 || strings.ContainsAny(cell, "!。") || strings.HasSuffix(cell, ".")
	}
	if len(cells) == 1 {
		return !sentences && strings.Contains(cells[0], "_")
	}
	values := 0
	for _, row := range below {
		if slices.ContainsFunc(row.cells, isValue) {
			values++
		}
		for i, cell := range row.cells[:min(len(row.cells), len(cells))] {
			if cell != "" && cell == cells[i] {
				return false
			}
		}
	}
	return !sentences || questions || 2*values > len(below) && filled(cells) == len(cells)
}

// isValue reports whether a cell is a number or a date, which a name is not.
func isValue(cell string) bool {
	cell = strings.TrimSpace(cell)
	_, isNumber := parseNumber(cell)
	_, _, isRating := parseRating(cell)
	return isNumber || isRating || parseDate(cell).valid()
}

func blank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

func filled(cells []string) (count int) {
	for _, cell := range cells {
		if strings.TrimSpace(cell) != "" {
			count++
		}
	}
	return count
}
