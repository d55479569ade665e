package typeset

import (
	"bytes"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/printable"
)

// Longer lines are hard to read, and tables need the shorter.
const (
	MaxWidth = 100
	MinWidth = 40
)

// A Terminal draws plain text. Its zero value neither wraps nor colours.
type Terminal struct {
	// Width is the column that text wraps at.
	Width int
	// Color lets it use ANSI colours.
	Color bool
}

// A Style is an ANSI rendition. Only the basic colours are used, so that the
// user's theme keeps them readable.
type Style string

// The styles.
const (
	Plain Style = ""
	Bold  Style = "1"
	Faint Style = "2"
	Red   Style = "31"
	Green Style = "32"
)

// StyleOf returns the colour of a side.
func StyleOf(side chorus.Polarity) Style {
	switch side {
	case chorus.Positive:
		return Green
	case chorus.Negative:
		return Red
	}
	return Faint
}

// Paint gives a style to text that is already safe.
func (t Terminal) Paint(s Style, text string) string {
	if !t.Color || s == Plain || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// Paragraph writes untrusted text after lead, which takes indent cells, and
// wraps it to hang under its first word.
func (t Terminal) Paragraph(out *bytes.Buffer, lead string, indent int, s Style, text string) {
	for text = printable.Line(text); text != ""; lead = Spaces(indent) {
		var line string
		line, text = t.breakLine(text, indent)
		out.WriteString(lead)
		out.WriteString(t.Paint(s, line))
		out.WriteByte('\n')
	}
}

// Indented is a Paragraph with no lead.
func (t Terminal) Indented(out *bytes.Buffer, indent int, s Style, text string) {
	t.Paragraph(out, Spaces(indent), indent, s, text)
}

// breakLine cuts at the last space that fits, or within a word that has no room.
func (t Terminal) breakLine(text string, indent int) (line, rest string) {
	if t.Width == 0 {
		return text, ""
	}
	line = runewidth.Truncate(text, max(t.Width-indent, MinWidth/2), "")
	if len(line) == len(text) || line == "" {
		return text, ""
	}
	if space := strings.LastIndexByte(text[:len(line)+1], ' '); space > 0 {
		line = line[:space]
	}
	return line, strings.TrimLeft(text[len(line):], " ")
}

// Spaces returns so many, or none for a negative number.
func Spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

// PadRight fills a width in cells.
func PadRight(text string, width int) string { return text + Spaces(width-runewidth.StringWidth(text)) }

// PadLeft sets text at the right of a width in cells.
func PadLeft(text string, width int) string { return Spaces(width-runewidth.StringWidth(text)) + text }

// Heading writes a bold line and rules it off.
func (t Terminal) Heading(out *bytes.Buffer, title string) {
	t.Indented(out, 0, Bold, title)
	width := t.Width
	if width == 0 {
		width = min(runewidth.StringWidth(printable.Line(title)), MaxWidth)
	}
	out.WriteString(t.Paint(Faint, strings.Repeat("─", width)) + "\n")
}

// Footnote writes a remark after a blank line.
func (t Terminal) Footnote(out *bytes.Buffer, text string) {
	out.WriteByte('\n')
	t.Indented(out, 0, Plain, text)
}
