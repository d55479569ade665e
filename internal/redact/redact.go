// Package redact hides contacts and names in a text, for reports and for a language model.
//
// It does without nyaruka/phonenumbers, which adds at least 4 ms to the start of
// every command, and cannot read a national number without being told its country.
package redact

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// Text hides the e-mail addresses and the phone, card and account numbers in
// what a customer wrote, and the values that are private to that customer. In
// doubt it hides, so a long order number goes too.
func Text(text string, private ...string) string {
	if len(private) == 0 && !mayHoldContact(text) {
		return text
	}
	f := finder{source: text, plain: plainOf(text)}
	f.findEmails()
	f.findNumbers()
	for _, value := range private {
		f.findPrivate(value)
	}
	return f.masked()
}

// Emails hides only the plain e-mail addresses.
func Emails(name string) string {
	f := finder{source: name, plain: plainOf(name)}
	if strings.Contains(f.plain.text, "@") {
		f.hideAll(email(), "[e-mail]")
	}
	return f.masked()
}

// A finder gathers what is to be hidden in one text.
type finder struct {
	source string
	plain  plainText
	found  []secret
}

// A secret is some bytes of the plain text, and what is to stand for them.
type secret struct {
	start, end int
	mask       string
}

func (f *finder) hide(start, end int, mask string) {
	f.found = append(f.found, secret{start, end, mask})
}

func (f *finder) hideAll(pattern *regexp.Regexp, mask string) {
	for _, span := range pattern.FindAllStringIndex(f.plain.text, -1) {
		f.hide(span[0], span[1], mask)
	}
}

// masked joins the secrets that overlap, under the first one's mask.
func (f *finder) masked() string {
	if f.found == nil {
		return f.source
	}
	slices.SortStableFunc(f.found, func(a, b secret) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	done := 0
	for _, s := range f.found {
		if start := f.plain.placeOf(s.start); start >= done {
			out.WriteString(f.source[done:start] + s.mask)
		}
		done = max(done, f.plain.placeOf(s.end))
	}
	return out.String() + f.source[done:]
}
