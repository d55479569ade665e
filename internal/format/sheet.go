package format

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
)

// errMerged ends the first scan of a sheet that has cells merged downwards,
// which a sheet lists only after its rows.
var errMerged = errors.New("the sheet has merged cells")

// A place is a cell's row, from 1, and column, from 0.
type place struct{ row, column int }

// rows visits a sheet's rows. A cell merged downwards, such as a product beside
// its reviews, has its value in each row, in its first column.
func (b *workbook) rows(s sheet, visit Visitor) error {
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
				return AtRow(at.row, err)
			}
			if end, ok := token.(xml.EndElement); ok && end.Name.Local == "row" {
				progress()
				if len(known) > 0 {
					cells = fillMerged(cells, at.row, known, spans)
				}
				if err := visit(at.row, cells); err != nil {
					return AtRow(at.row, err)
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
					return AtRow(at.row, err)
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
		return errMerged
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
	if Blank(cells) {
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

func (b *workbook) readCell(d *xml.Decoder, start xml.StartElement, cells []string, at place) ([]string, error) {
	value, formula, err := elementText(d, "c")
	kind := attribute(start, "t")
	switch {
	// A program that writes a formula leaves no result, or a 0 and a request to calculate it.
	case formula && (value == "" && kind != "str" || value == "0" && b.stale):
		if b.uncalculated++; b.uncalculated == 1 {
			b.firstUncalculated = at
		}
		return cells, nil
	case err != nil || value == "":
		return cells, err
	case at.column < 0 || at.column >= b.file.Limits.Columns:
		return nil, b.file.Limits.columnsError()
	}
	switch kind {
	case "s":
		i, err := strconv.Atoi(value)
		if err != nil || i < 0 || i >= len(b.strings) {
			return nil, damaged(fmt.Errorf("no shared string %.20q", value))
		}
		value = b.strings[i]
	case "b":
		value = strconv.FormatBool(value == "1")
	case "e":
		value = ""
	case "", "n":
		style, _ := strconv.Atoi(attribute(start, "s"))
		value = b.showNumber(value, 0 <= style && style < len(b.dateStyles) && b.dateStyles[style])
	}
	return setCell(cells, at.column, value), nil
}

// showNumber writes a date as ISO 8601, and 4.5999999999999996 as 4.6.
func (b *workbook) showNumber(stored string, isDate bool) string {
	const daysFrom1900To1904, daysTo1970, secondsPerDay = 1462, 25569, 24 * 60 * 60
	number, err := strconv.ParseFloat(stored, 64)
	switch {
	case err != nil || !isDate && strings.Trim(stored, "0123456789") == "":
		return stored
	case !isDate:
		return strconv.FormatFloat(number, 'f', -1, 64)
	case b.from1904:
		number += daysFrom1900To1904
	}
	return strings.TrimSuffix(time.Unix(int64((number-daysTo1970)*secondsPerDay+0.5), 0).UTC().Format(time.DateTime), " 00:00:00")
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
