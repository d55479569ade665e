// Package header finds where a table starts, and which of its first rows name its columns.
package header

import (
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/column"
	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/value"
)

// Find returns the row that starts the table, below any title; whether
// it is a header; and whether that is sure, because it names a text column.
func Find(rows []format.Row, asked column.Request) (first int, hasHeader, named bool) {
	counts := make([]int, len(rows))
	for i, row := range rows {
		counts[i] = filled(row.Cells)
	}
	usual := slices.Sorted(slices.Values(counts))[len(counts)*3/4]
	// The rows under a survey's header may look more like one than it does.
	if _, below := Survey(rows[0].Cells, rows[1:], asked); below > 0 && 4*counts[0] > usual && counts[0] > 1 {
		return 0, true, true
	}
	widestAbove := 0
	for i, row := range rows[:min(len(rows), format.SampleRows/2)] {
		// A header no wider than what is above it must be set off from that, or name more than the reviews.
		setOff := i > 0 && i < 6 && counts[i] == widestAbove && (row.Number > rows[i-1].Number+1 || isComment(rows[i-1].Cells))
		unmistakable := i < 6 && knownNames(row.Cells) > 2
		if (counts[i] > widestAbove || setOff || unmistakable) && 2*counts[i] > usual && namesText(row.Cells, asked.Names()) {
			return i, true, true
		}
		widestAbove = max(widestAbove, counts[i])
	}
	wide := slices.IndexFunc(counts, func(count int) bool { return 2*count > usual })
	if wide < format.SampleRows/2 && isHeader(rows[wide].Cells, rows[wide+1:]) {
		return wide, true, false
	}
	// With no header, only a lone cell above a wide table is surely no review.
	if first = slices.IndexFunc(rows, func(row format.Row) bool { return filled(row.Cells) > 1 && !isComment(row.Cells) }); usual < 3 || first > 5 || first < 0 || !HasValues(rows) {
		first = 0
	}
	return first, false, false
}

func isComment(cells []string) bool {
	return strings.HasPrefix(cells[0], "# ") || strings.HasPrefix(cells[0], "```")
}

// namesText reports whether a row is a header that names the reviews, or a
// column that the user asked for.
func namesText(cells, asked []string) bool {
	if slices.ContainsFunc(cells, func(cell string) bool { return len(cell) > 1 && isValue(cell) }) && filled(cells) < 8 {
		return false
	}
	isAsked := func(cell string) bool {
		return !isValue(cell) && slices.ContainsFunc(asked, func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(cell)) })
	}
	return slices.ContainsFunc(cells, isAsked) || knownNames(cells) >= 2
}

// knownNames adds up how familiar the cells are as names. A review may well be "Good comment", so
// one loose name is not enough.
func knownNames(cells []string) (known int) {
	for _, cell := range cells {
		known += column.Familiarity(strings.TrimSpace(cell))
	}
	return known
}

// isHeader judges a row of unfamiliar names by how it differs from the rows below.
func isHeader(cells []string, below []format.Row) bool {
	if slices.ContainsFunc(cells, isValue) {
		return false
	}
	names, sentences := false, false
	for _, cell := range cells {
		cell = strings.TrimSpace(cell)
		names = names || strings.HasSuffix(cell, "?") || strings.HasSuffix(cell, ":") || column.IsKnown(cell)
		sentences = sentences || column.CountWords(cell) > 3 || strings.ContainsAny(cell, "!。") || strings.HasSuffix(cell, ".")
	}
	if len(cells) == 1 {
		return !sentences && strings.Contains(cells[0], "_")
	}
	for _, row := range below {
		for i, cell := range row.Cells[:min(len(row.Cells), len(cells))] {
			if cell != "" && cell == cells[i] {
				return false
			}
		}
	}
	return !sentences || names || HasValues(below) && filled(cells) == len(cells)
}

// HasValues reports whether most rows hold a number or a date.
func HasValues(rows []format.Row) bool {
	count := 0
	for _, row := range rows {
		if slices.ContainsFunc(row.Cells, isValue) {
			count++
		}
	}
	return 2*count > len(rows)
}

// isValue reports whether a cell is a number or a date, which a name is not.
func isValue(cell string) bool {
	cell = strings.TrimSpace(cell)
	_, isNumber := value.ParseNumber(cell)
	_, _, isRating := value.ParseRating(cell)
	return isNumber || isRating || value.ParseDate(cell).Valid()
}

func filled(cells []string) (count int) {
	for _, cell := range cells {
		if strings.TrimSpace(cell) != "" {
			count++
		}
	}
	return count
}
