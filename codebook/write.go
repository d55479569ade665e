package codebook

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/goccy/go-yaml/token"
)

const heading = `# A chorus codebook. Count its points with: chorus summarize FILE --codebook BOOK
#
# Rename or delete any point. To add one, write its name and polarity.
# To merge two, move the lists of one into the other. A point may also have:
#   means             the statements to look for, in place of its name
#   keywords          words or phrases that are enough to make it
#   examples          sentences that make it
#   counter_examples  sentences that do not
#   match             strict, stricter, strictest, or loose, looser, loosest
`

// Write writes a book as YAML, under a comment on how to edit it. A book with a mistake is not written.
func (b *Book) Write(w io.Writer) error {
	if err := b.Check(); err != nil {
		return err
	}
	out := fmt.Appendf(nil, "%sversion: %d\npoints:", heading, b.Version)
	for _, p := range b.Points {
		out = fmt.Appendf(out, "\n  - id: %s\n    name: %s\n    polarity: %s\n", scalar(p.ID), scalar(p.Name), p.Polarity)
		if p.Match != "" {
			out = fmt.Appendf(out, "    match: %s\n", p.Match)
		}
		for _, l := range p.lists() {
			items := make([]string, len(*l.texts))
			for index, text := range *l.texts {
				items[index] = scalar(text)
			}
			const room = 80
			line := strings.Join(items, ", ")
			if len(line) > room || l.longest == MaxLength && line != "" || slices.ContainsFunc(items, func(item string) bool { return strings.Contains(item, ",") }) {
				out = fmt.Appendf(out, "    %s:\n      - %s\n", l.field, strings.Join(items, "\n      - "))
			} else if line != "" {
				out = fmt.Appendf(out, "    %s: [%s]\n", l.field, line)
			}
		}
	}
	if len(out) > MaxBytes {
		return &Error{Cause: fmt.Sprintf("a book can have at most %d bytes", MaxBytes)}
	}
	_, err := w.Write(out)
	return err
}

var plain = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\pL[\pL\pN\pM ,.!'’()/$%&_，。！-]*$`) })

// scalar leaves a text bare where every reader of YAML takes it so. Go's escapes are YAML's too.
func scalar(text string) string {
	if plain().MatchString(text) && !token.IsNeedQuoted(text) {
		return text
	}
	return strconv.Quote(text)
}
