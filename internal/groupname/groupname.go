// Package groupname says which spellings name one product, and which of them to show.
//
// Case, white space, width and Unicode form do not matter, so "Kettle" and "KETTLE " are one. An id
// keeps its case, so "aB3x" and "Ab3X" are two. A name is judged alone, which
// lets a sort on disk and the tasks of a cluster agree without conferring.
package groupname

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// Key returns what all the spellings of a name share. Groups are in the order of their keys.
func Key(name string) string {
	if name = Trim(name); !isASCII(name) {
		name = norm.NFC.String(width.Fold.String(name))
	}
	if isID(name) {
		return name
	}
	return Fold(name)
}

func isASCII(name string) bool { return utf8.RuneCountInString(name) == len(name) }

// KeyOf is Key for a name that may be known to be an id.
func KeyOf(name string, isID bool) string {
	if isID {
		return Trim(name)
	}
	return Key(name)
}

// Trim returns a name in Unicode's composed form, less the white space around it
// and the unseen marks that pasting leaves there.
func Trim(name string) string {
	return strings.TrimFunc(norm.NFC.String(name), func(r rune) bool { return unicode.IsSpace(r) || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r) })
}

// isID reports whether a name is one ASCII word that has a digit, or that turns
// from small letters to capitals more often than "iPhone" and "YouTube" do.
func isID(name string) bool {
	digits, turns, previous := 0, 0, ' '
	for _, r := range name {
		switch {
		case r > unicode.MaxASCII || unicode.IsSpace(r):
			return false
		case unicode.IsDigit(r):
			digits++
		case unicode.IsUpper(r) && unicode.IsLower(previous):
			turns++
		}
		previous = r
	}
	return digits > 0 || turns > 1
}

// Fold returns any text composed and in lower case, with one space between its words.
func Fold(text string) string {
	var folded strings.Builder
	folded.Grow(len(text))
	for word := range strings.FieldsSeq(norm.NFC.String(text)) {
		if folded.Len() > 0 {
			folded.WriteByte(' ')
		}
		for _, r := range word {
			folded.WriteRune(unicode.ToLower(unicode.ToUpper(r))) // Σ has two small forms
		}
	}
	return folded.String()
}

// Spellings counts the ways in which one group's name is written.
type Spellings map[string]int

// Add counts one record's spelling, less the white space around it.
func (s Spellings) Add(name string) { s[Trim(name)]++ }

// Commonest returns the spelling to show, of at least one. Among equals it is
// the shortest, then one in both cases, then the first in byte order.
func (s Spellings) Commonest() string {
	oneCase := func(name string) int {
		if name == strings.ToLower(name) || name == strings.ToUpper(name) {
			return 1
		}
		return 0
	}
	return slices.MinFunc(slices.Collect(maps.Keys(s)), func(a, b string) int {
		return cmp.Or(s[b]-s[a], len(a)-len(b), oneCase(a)-oneCase(b), strings.Compare(a, b))
	})
}
