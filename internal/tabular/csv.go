package tabular

import (
	"bufio"
	"encoding/csv"
	"io"
	"strings"

	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/printable"
)

type csvWriter struct {
	out   *csv.Writer
	cells []string
}

// newCSV starts with a byte order mark, without which Excel does not read UTF-8.
// Lines end in LF, since encoding/csv would put CRLF inside cells too.
func newCSV(w io.Writer, headings [][]string) (Writer, error) {
	buffered := bufio.NewWriterSize(w, format.BlockBytes)
	buffered.WriteString("\ufeff")
	for _, row := range headings {
		for i, cell := range row {
			row[i] = inert(cell)
		}
	}
	out := csv.NewWriter(buffered)
	return &csvWriter{out: out}, out.WriteAll(headings)
}

func (c *csvWriter) Write(row *Row, added []format.Cell) error {
	c.cells = c.cells[:0]
	for _, cells := range [...][]format.Cell{row.Cells, added} {
		for _, cell := range cells {
			c.cells = append(c.cells, inert(cell.Text))
		}
	}
	return c.out.Write(c.cells)
}

func (c *csvWriter) Close() error {
	c.out.Flush()
	return c.out.Error()
}

// inert leaves a signed number as it is, however its digits are grouped.
func inert(cell string) string {
	if cell == "" || '0' <= cell[0] && cell[0] <= '9' {
		return cell
	}
	if rest := cell[1:]; cell[0] == '-' || cell[0] == '+' {
		if strings.ContainsAny(rest, "0123456789") && strings.Trim(strings.TrimSuffix(rest, "%"), "0123456789.,") == "" || numberOf(cell) == double {
			return cell
		}
	}
	return printable.Cell(cell)
}
