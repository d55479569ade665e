// Package mask hides what identifies a customer in the reports that are made to be passed on.
//
// It does without nyaruka/phonenumbers, which adds at least 4 ms to the start of
// every command, and cannot read a national number without being told its country.
package mask

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/chorus/chorus"
)

// A Masker masks. Its zero value hides all that it can.
type Masker struct {
	// Off leaves text and names as they are.
	Off bool
	// NameFiles keeps the file of a source, for a run over several.
	NameFiles bool
}

// Text hides the e-mail addresses and the phone, card and account numbers in
// what a customer wrote, and the values that are private to that customer. In
// doubt it hides, so a long order number goes too.
func (m Masker) Text(text string, private ...string) string {
	if m.Off || len(private) == 0 && !mayHoldContact(text) {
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

// Name is Text for a group's name, a file's name or an id. There a long
// number is most often a product code, so only e-mail addresses and numbers
// with a country code go.
func (m Masker) Name(name string) string {
	if strings.HasPrefix(name, "+") {
		return m.Text(name)
	}
	if m.Off {
		return name
	}
	f := finder{source: name, plain: plainOf(name)}
	if strings.Contains(f.plain.text, "@") {
		f.hideAll(email(), "[e-mail]")
	}
	return f.masked()
}

// Summary returns a copy of a summary that is fit to pass on. It has no Evidence.
func (m Masker) Summary(original *chorus.Summary) *chorus.Summary {
	s := *original
	s.Group, s.Overview, s.Evidence = m.Name(s.Group), m.Text(s.Overview), nil
	s.Sentences = m.sentences(s.Sentences)
	s.Themes = slices.Clone(s.Themes)
	for i := range s.Themes {
		s.Themes[i].Quotes = m.sentences(s.Themes[i].Quotes)
	}
	return &s
}

func (m Masker) sentences(sentences []chorus.Sentence) []chorus.Sentence {
	sentences = slices.Clone(sentences)
	for i := range sentences {
		sentences[i].Text, sentences[i].Source = m.Text(sentences[i].Text, sentences[i].Private...), m.Source(sentences[i].Source)
		sentences[i].SupportedBy = slices.Clone(sentences[i].SupportedBy)
		for j, source := range sentences[i].SupportedBy {
			sentences[i].SupportedBy[j] = m.Source(source)
		}
	}
	return sentences
}

// Source keeps an id only where there is no row to name the record by, and
// the file, whose path says much of its owner, only where there are several.
func (m Masker) Source(source chorus.Source) chorus.Source {
	if source.Row != 0 {
		source.ID = ""
	}
	if !m.NameFiles {
		source.File = ""
	}
	return chorus.Source{ID: m.Name(source.ID), File: m.Name(source.File), Row: source.Row}
}

// Sentence masks a sentence, and drops the cause words that went with what was hidden.
func (m Masker) Sentence(text string, causes, private []string) (string, []string) {
	masked := m.Text(text, private...)
	if masked == text {
		return text, causes
	}
	left := strings.ToLower(masked)
	return masked, slices.DeleteFunc(slices.Clone(causes), func(word string) bool {
		return !strings.Contains(left, strings.ToLower(word))
	})
}
