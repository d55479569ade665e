package textual

import (
	"errors"
	"strings"

	"github.com/chorus/chorus/internal/format"
)

// A dialect is a way to write a table as text. The parser is our own because
// encoding/csv either refuses a bare quote (6" screen) or lets a broken one
// swallow the next row, skips the blank lines that row numbers count, and
// cannot bound a record.
type dialect struct {
	// separator is 0 in a file of one column.
	separator byte
	// plain is true if a quote is an ordinary character, as in most TSV.
	plain bool
}

var (
	errOpenQuote  = errors.New(`a quote opens a cell and is never closed; close it, or export the file again`)
	errAfterQuote = errors.New(`a quoted cell has text after its closing quote; close the cell, or write a quote inside it as ""`)
	errMoreText   = errors.New("more text is needed")
)

// record parses the next record onto cells, and returns the text from its line break on.
func (d dialect) record(w *window, cells []string) (_ []string, rest string, err error) {
	for rest = w.text; ; rest = rest[1:] {
		if len(cells) == w.limits.Columns {
			return nil, "", w.limits.ColumnsError()
		}
		var cell string
		if cell, rest, err = d.cell(w, rest); err != nil {
			return nil, "", err
		}
		cells = append(cells, cell)
		if !w.ended && (rest == "" || rest == "\r") {
			return nil, "", errMoreText
		} else if rest == "" || rest[0] == '\n' || rest[0] == '\r' {
			return cells, rest, nil
		}
	}
}

// cell cuts a cell from text, up to its separator or line break.
func (d dialect) cell(w *window, text string) (cell, rest string, err error) {
	if opened := skipSpaces(text); !d.plain && opened != "" && opened[0] == '"' {
		cell, rest, err = quotedCell(opened[1:], w.ended)
		rest = skipSpaces(rest)
		if err != nil || rest == "" || rest[0] == '\n' || rest[0] == '\r' || rest[0] == d.separator && d.separator != 0 {
			return cell, rest, err
		}
		// In a list of lines, one may well start with a quotation.
		if d.separator != 0 || strings.ContainsAny(cell, "\r\n") {
			return "", "", errAfterQuote
		}
	}
	end := w.lineEnd(text)
	if d.separator != 0 {
		if i := strings.IndexByte(text[:end], d.separator); i >= 0 {
			end = i
		}
	}
	return text[:end], text[end:], nil
}

func skipSpaces(s string) string {
	for s != "" && s[0] == ' ' {
		s = s[1:]
	}
	return s
}

// quotedCell reads up to the closing quote.
func quotedCell(text string, ended bool) (cell, rest string, err error) {
	for end := 0; ; end += 2 {
		doubled := end > 0
		i := strings.IndexByte(text[end:], '"')
		if i < 0 && ended {
			return "", "", errOpenQuote
		} else if i < 0 {
			return "", "", errMoreText
		}
		if end += i; !strings.HasPrefix(text[end+1:], `"`) {
			if cell = text[:end]; doubled {
				cell = strings.ReplaceAll(cell, `""`, `"`)
			}
			return cell, text[end+1:], nil
		}
	}
}

// records visits each record with the row that a spreadsheet would give it.
func (d dialect) records(w *window, visit format.Visitor) error {
	p := recordParser{dialect: d, w: w}
	for row := 1; w.text != "" || !w.ended; {
		cells, err := p.next()
		if errors.Is(err, errMoreText) {
			err = w.grow()
		} else if err == nil {
			if err = visit(row, cells); err == nil {
				row++
			}
		}
		if err != nil {
			return format.AtRow(row, err)
		}
	}
	return nil
}

func (f *Reader) scanDelimited(w *window, visit format.Visitor) error {
	found := f.sniff(w.text, w.ended)
	for len(found.rows) == 0 && found.err == nil && !w.ended {
		if err := w.grow(); err != nil {
			return format.AtRow(1, err)
		}
		found = f.sniff(w.text, w.ended)
	}
	d := found.dialect
	// Excel's hint, which it does not show as a row.
	if line := w.text[:w.lineEnd(w.text)]; len(line) == len("sep=;") && strings.EqualFold(line[:4], "sep=") {
		d.separator = line[4]
		if _, err := w.endRecord(w.text[len(line):]); err != nil {
			return err
		}
	}
	f.Layout = format.Delimited
	return d.records(w, visit)
}
