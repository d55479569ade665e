package xlsx

import (
	"encoding/xml"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/chorus/chorus/internal/format"
)

// A place is a cell's row, from 1, and column, from 0.
type place struct{ row, column int }

// rows visits a sheet's rows. A cell merged downwards, such as a product beside
// its reviews, has its value in each row, in its first column.
func (b *workbook) rows(s sheet, visit format.Visitor) error {
	var (
		at     place
		cells  []string
		merged = map[place]int{} // the last row of each merge, by its first cell
		known  = b.file.merges
		spans  = map[int]span{}
	)
	err := b.part(s.part, func(d *xml.Decoder, progress func()) error {
		for {
			token, err := d.RawToken()
			if errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return format.AtRow(at.row, err)
			}
			if end, ok := token.(xml.EndElement); ok && end.Name.Local == "row" {
				if at.row < 1 {
					return format.Damaged(errors.New("cells before the first row"))
				}
				progress()
				if len(known) > 0 {
					cells = fillMerged(cells, at.row, known, spans)
				}
				if err := visit(at.row, cells); err != nil {
					return format.AtRow(at.row, err)
				}
			}
			start, _ := token.(xml.StartElement)
			switch start.Name.Local {
			case "row":
				at, cells = place{at.row + 1, -1}, cells[:0]
				if row, err := strconv.Atoi(attribute(start, "r")); err == nil {
					at.row = row
				}
			case "c":
				if at.column++; attribute(start, "r") != "" {
					at.column = parsePlace(attribute(start, "r")).column
				}
				if cells, err = b.readCell(d, start, cells, at); err != nil {
					return format.AtRow(at.row, err)
				}
			case "mergeCell":
				from, to, _ := strings.Cut(attribute(start, "ref"), ":")
				if first, last := parsePlace(from), parsePlace(to); last.row > first.row {
					merged[first] = last.row
				}
			}
		}
	})
	if err == nil && known == nil && len(merged) > 0 && b.chosen {
		b.file.merges = merged
		return format.ErrRestart // A sheet lists its merged cells only after its rows.
	}
	return err
}

// A span is a merged cell's value, and the last row that it covers.
type span struct {
	value   string
	lastRow int
}

func fillMerged(cells []string, row int, merges map[place]int, spans map[int]span) []string {
	// Rows merged only to be taller hold no review of their own.
	if format.Blank(cells) {
		return cells
	}
	for column, s := range spans {
		if row <= s.lastRow {
			cells = setCell(cells, column, s.value)
		}
	}
	for column, value := range cells {
		if lastRow, ok := merges[place{row, column}]; ok {
			spans[column] = span{value, lastRow}
		}
	}
	return cells
}

func setCell(cells []string, column int, value string) []string {
	for len(cells) <= column {
		cells = append(cells, "")
	}
	cells[column] = value
	return cells
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// parsePlace reads "AB12".
func parsePlace(reference string) (p place) {
	letters := strings.TrimRight(reference, "0123456789")
	for _, letter := range strings.ToUpper(letters) {
		p.column = 26*p.column + int(letter-'A'+1)
	}
	p.column--
	p.row, _ = strconv.Atoi(reference[len(letters):])
	return p
}
