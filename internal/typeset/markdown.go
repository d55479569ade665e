package typeset

import (
	"bytes"
	"strings"

	"github.com/chorus/chorus/internal/printable"
)

// Markdown draws CommonMark with GitHub's tables.
type Markdown struct{}

// Footnote writes a remark after a blank line.
func (m Markdown) Footnote(out *bytes.Buffer, text string) {
	out.WriteString("\n*" + m.Escape(text) + "*\n")
}

// Row writes a row of a table.
func (m Markdown) Row(out *bytes.Buffer, cells ...string) {
	for _, text := range cells {
		out.WriteString("| " + m.EscapeInline(text) + " ")
	}
	out.WriteString("|\n")
}

// Escape makes text literal wherever it stands, the start of a line included.
func (m Markdown) Escape(text string) string {
	text = m.EscapeInline(text)
	rest := strings.TrimLeft(text, "0123456789")
	markers := ".)"
	if rest == text {
		markers = "-+="
	}
	if rest != "" && strings.IndexByte(markers, rest[0]) >= 0 {
		return text[:len(text)-len(rest)] + `\` + rest
	}
	return text
}

// EscapeInline keeps text from making markup, HTML or a link within a line.
func (m Markdown) EscapeInline(text string) string {
	text = strings.TrimSpace(printable.Line(text))
	var out strings.Builder
	out.Grow(len(text))
	for i := range len(text) {
		switch c := text[i]; {
		case c == '<':
			out.WriteString("&lt;")
		case c == '>':
			out.WriteString("&gt;")
		case c == '&':
			out.WriteString("&amp;")
		case strings.IndexByte("\\`*_[]|~#$", c) >= 0,
			c == ':' && strings.HasPrefix(text[i:], "://"),
			c == '.' && i >= 3 && strings.EqualFold(text[i-3:i], "www"):
			out.WriteByte('\\')
			fallthrough
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}
