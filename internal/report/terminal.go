package report

import (
	"bytes"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/printable"
)

// A style is an ANSI rendition. Only the basic colours are used, so that the
// user's theme keeps them readable.
type style string

const (
	plain style = ""
	bold  style = "1"
	faint style = "2"
	red   style = "31"
	green style = "32"
)

func styleOf(side chorus.Polarity) style {
	switch side {
	case chorus.Positive:
		return green
	case chorus.Negative:
		return red
	}
	return faint
}

func (o Options) paint(s style, text string) string {
	if !o.Color || s == plain || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// paragraph writes untrusted text after lead, which takes indent cells, and
// wraps it to hang under its first word.
func (o Options) paragraph(out *bytes.Buffer, lead string, indent int, s style, text string) {
	for text = printable.Line(text); text != ""; lead = spaces(indent) {
		var line string
		line, text = o.breakLine(text, indent)
		out.WriteString(lead)
		out.WriteString(o.paint(s, line))
		out.WriteByte('\n')
	}
}

func (o Options) indented(out *bytes.Buffer, indent int, s style, text string) {
	o.paragraph(out, spaces(indent), indent, s, text)
}

// breakLine cuts at the last space that fits, or within a word that has no room.
func (o Options) breakLine(text string, indent int) (line, rest string) {
	if o.Width == 0 {
		return text, ""
	}
	line = runewidth.Truncate(text, max(o.Width-indent, minWidth/2), "")
	if len(line) == len(text) || line == "" {
		return text, ""
	}
	if space := strings.LastIndexByte(text[:len(line)+1], ' '); space > 0 {
		line = line[:space]
	}
	return line, strings.TrimLeft(text[len(line):], " ")
}

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

func padRight(text string, width int) string { return text + spaces(width-runewidth.StringWidth(text)) }
func padLeft(text string, width int) string  { return spaces(width-runewidth.StringWidth(text)) + text }
