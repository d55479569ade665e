package tabular

import (
	"bufio"
	"bytes"
	"encoding/json/jsontext"
	"io"

	"github.com/chorus/chorus/internal/format"
)

// A linesWriter writes JSON Lines. A record that came as JSON keeps its own members, nested as they were.
type linesWriter struct {
	out *bufio.Writer
	// keys has the start of each member, the user's and then the added.
	keys  [][]byte
	added []Added
	line  []byte
}

func newLines(w io.Writer, columns []Column, added []Added) Writer {
	l := &linesWriter{out: bufio.NewWriterSize(w, format.BlockBytes), added: added}
	for _, column := range columns {
		l.keys = append(l.keys, append(quote(nil, column.Name), ':'))
	}
	for _, column := range added {
		l.keys = append(l.keys, append(quote(nil, column.Name), ':'))
	}
	return l
}

func (l *linesWriter) Write(row *Row, added []format.Cell) error {
	if record, whole := row.Record.(jsontext.Value); whole {
		l.line = append(l.line[:0], record...)
		if bytes.ContainsAny(record, "\r\n") {
			if err := (*jsontext.Value)(&l.line).Compact(); err != nil {
				return err
			}
		}
		l.line = bytes.TrimSpace(l.line[:len(l.line)-1])
		for _, i := range row.Outside {
			l.member(i, row.Cells[i])
		}
	} else {
		l.line = append(l.line[:0], '{')
		for i, cell := range row.Cells {
			l.member(i, cell)
		}
	}
	for i, cell := range added {
		if cell.Type != format.Null || !l.added[i].Sparse {
			l.member(len(row.Cells)+i, cell)
		}
	}
	l.line = append(l.line, '}', '\n')
	_, err := l.out.Write(l.line)
	return err
}

func (l *linesWriter) member(column int, cell format.Cell) {
	if len(l.line) > 1 {
		l.line = append(l.line, ',')
	}
	l.line = append(l.line, l.keys[column]...)
	switch {
	case cell.Type == format.Null:
		l.line = append(l.line, "null"...)
	// A list that became one cell, or NaN, is no number.
	case (cell.Type == format.Number || cell.Type == format.Boolean) && (cell.Text == "0" || jsontext.Value(cell.Text).IsValid()):
		l.line = append(l.line, cell.Text...)
	default:
		l.line = quote(l.line, cell.Text)
	}
}

func quote(line []byte, text string) []byte {
	line, _ = jsontext.AppendQuote(line, text) // The readers let no invalid UTF-8 through, and it would be replaced.
	return line
}

func (l *linesWriter) Close() error { return l.out.Flush() }
