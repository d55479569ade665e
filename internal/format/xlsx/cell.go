package xlsx

import (
	"encoding/xml"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf16"

	"github.com/chorus/chorus/internal/format"
)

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
		return nil, b.file.Limits.ColumnsError()
	}
	told := format.Cell{Type: format.String}
	switch kind {
	case "s":
		i, err := strconv.Atoi(value)
		if err != nil || i < 0 || i >= len(b.strings) {
			return nil, format.Damaged(fmt.Errorf("no shared string %.20q", value))
		}
		value = b.strings[i]
	case "b":
		value, told.Type = strconv.FormatBool(value == "1"), format.Boolean
	case "e":
		value, told.Text = "", value
	case "d":
		told.Type = format.Time
	case "", "n":
		var style numberStyle
		if i, _ := strconv.Atoi(attribute(start, "s")); 0 <= i && i < len(b.styles) {
			style = b.styles[i]
		}
		value = b.showNumber(value, style.isDate)
		told = style.tell(value)
	}
	b.file.Verbatim.Set(at.column, told.Type, told.Text)
	return setCell(cells, at.column, value), nil
}

// A numberStyle is what a cell's format makes of a number: a date, or a code of so many digits, as "00000" does.
type numberStyle struct {
	isDate bool
	digits int
}

func (s numberStyle) tell(value string) format.Cell {
	switch {
	case s.isDate:
		return format.Cell{Type: format.Time}
	case s.digits > 1 && strings.Trim(value, "0123456789") == "":
		return format.Cell{Text: strings.Repeat("0", max(0, s.digits-len(value))) + value, Type: format.String}
	}
	return format.Cell{Type: format.Number}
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

// showsDate reports whether a number format has a day or a year outside its literals.
func showsDate(code string) bool {
	for i := 0; i < len(code); i++ {
		switch c := code[i]; c {
		case 'd', 'D', 'y', 'Y':
			return true
		case '\\', '_', '*':
			i++
		case '"':
			i += 1 + strings.IndexByte(code[i+1:], '"')
		case '[':
			i += 1 + strings.IndexByte(code[i+1:], ']')
		}
	}
	return false
}

// elementText reads to the end of a cell or a shared string, and returns its
// value or its runs of text, without phonetic guides, and whether it has a formula.
func elementText(d *xml.Decoder, element string) (value string, formula bool, err error) {
	var text strings.Builder
	var wanted, phonetic bool
	for {
		token, err := d.RawToken()
		if err != nil {
			return "", false, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			phonetic, formula = phonetic || token.Name.Local == "rPh", formula || token.Name.Local == "f"
			wanted = !phonetic && (token.Name.Local == "t" || token.Name.Local == "v")
		case xml.CharData:
			if wanted {
				text.Write(token)
			}
		case xml.EndElement:
			if token.Name.Local == element {
				return unescapeCell(text.String()), formula, nil
			}
			wanted, phonetic = false, phonetic && token.Name.Local != "rPh"
		}
	}
}

var escapes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:_x[[:xdigit:]]{4}_)+`) })

// unescapeCell reads _x000D_, the way that a workbook writes a unit of UTF-16. An emoji takes two.
func unescapeCell(s string) string {
	if !strings.Contains(s, "_x") {
		return s
	}
	return escapes().ReplaceAllStringFunc(s, func(run string) string {
		var units []uint16
		for ; run != ""; run = run[len("_x000D_"):] {
			unit, _ := strconv.ParseUint(run[2:6], 16, 16)
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}
