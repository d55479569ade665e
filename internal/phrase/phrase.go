// Package phrase words the counts and names in messages.
package phrase

import (
	"fmt"
	"strconv"
	"strings"
)

// Plural writes a count with its noun, as in "1 row" or "2 rows".
func Plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

// QuoteAll joins names, each in quotes.
func QuoteAll(names []string, separator string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = strconv.Quote(name)
	}
	return strings.Join(quoted, separator)
}

// Printable keeps a file's name from sending escape codes to a terminal.
func Printable(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return !strconv.IsGraphic(r) }) {
		return strconv.Quote(name)
	}
	return name
}
