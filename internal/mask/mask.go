// Package mask hides what identifies a customer in the reports that are made to be passed on.
package mask

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/chorus/chorus"
)

// A Masker masks. Its zero value hides all that it can.
type Masker struct {
	// Off leaves text and names as they are.
	Off bool
	// NameFiles keeps the file of a source, for a run over several.
	NameFiles bool
}

const (
	minPhoneDigits = 7
	// Fewer digits than this are a phone number only if they are written like one.
	surePhoneDigits = 9
)

var (
	emailPattern = lazyPattern(`[\pL\pN._%+-]+[@＠][\pL\pN-]+(?:\.[\pL\pN-]+)*\.\pL{2,}`)
	// digitRun is digits with what people put between the parts of a number.
	digitRun = lazyPattern(`\+?\(?\d(?:\)?[ \x{a0}]?[./\p{Pd}]?[ \x{a0}]?\(?\d)+`)
	// notPhone is dates, spans of years, amounts, scores and versions.
	notPhone = lazyPattern(`\b(?:(?:19|20)\d\d[./-]\d\d?[./-]\d\d?|\d\d?[./-]\d\d?[./-](?:19|20)\d\d|\d\d?/\d\d?/\d\d)(?:$|[^\d./-])` +
		`|^(?:(?:19|20)\d\d[^\d]{0,3})+$|^\d{1,3}(?:[. \x{a0}]\d{3})*[. \x{a0}]000$|^(?:\d\d?/(?:5|10) ?)+$|^\d(?:\.\d{1,3}){2,}$`)
	localPhone = lazyPattern(`^(?:[+(0].*|\d{3,4}[ \p{Pd}]\d{4}|\d\d(?:[ .]\d\d){3})$`)
)

func lazyPattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// Text hides the e-mail addresses and phone numbers in what customers wrote.
// In doubt it hides, so a long order number goes too.
func (m Masker) Text(text string) string {
	if m.Off {
		return text
	}
	if strings.Contains(text, "@") || strings.Contains(text, "＠") {
		text = emailPattern().ReplaceAllLiteralString(text, "[e-mail]")
	}
	if countDigits(text) < minPhoneDigits {
		return text
	}
	var out strings.Builder
	done := 0
	for _, span := range digitRun().FindAllStringIndex(text, -1) {
		start, end := span[0], span[1]
		if text[start] == '(' && !strings.Contains(text[start:end], ")") {
			start++
		}
		before, _ := utf8.DecodeLastRuneInString(text[:start])
		if !unicode.Is(unicode.Sc, before) && isPhone(text[start:end]) {
			out.WriteString(text[done:start] + "[phone]")
			done = end
		}
	}
	return out.String() + text[done:]
}

func isPhone(run string) bool {
	digits := countDigits(notPhone().ReplaceAllLiteralString(run, ""))
	return digits >= surePhoneDigits || digits >= minPhoneDigits && localPhone().MatchString(run)
}

func countDigits(text string) (n int) {
	for i := range len(text) {
		if '0' <= text[i] && text[i] <= '9' {
			n++
		}
	}
	return n
}

// Name is Text for a group's name, a file's name or an id. There a long
// number is most often a product code, so only e-mail addresses and numbers
// with a country code go.
func (m Masker) Name(name string) string {
	if strings.HasPrefix(name, "+") {
		return m.Text(name)
	}
	if m.Off || !strings.Contains(name, "@") {
		return name
	}
	return emailPattern().ReplaceAllLiteralString(name, "[e-mail]")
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
		sentences[i].Text, sentences[i].Source = m.Text(sentences[i].Text), m.Source(sentences[i].Source)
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
func (m Masker) Sentence(text string, causes []string) (string, []string) {
	masked := m.Text(text)
	if masked == text {
		return text, causes
	}
	left := strings.ToLower(masked)
	return masked, slices.DeleteFunc(slices.Clone(causes), func(word string) bool {
		return !strings.Contains(left, strings.ToLower(word))
	})
}
