package clean

import (
	"strings"
	"testing"

	"github.com/chorus/chorus/internal/text"
)

// cleaned returns the terms of the first text, which is cleaned among the others.
func cleaned(t *testing.T, form Form, spelling bool, texts ...string) string {
	t.Helper()
	corpus, err := text.NewAnalyzer().Analyze(t.Context(), texts, 1)
	if err != nil {
		t.Fatal(err)
	}
	cleaner := New(corpus, form, spelling)
	var terms []string
	for _, word := range corpus.TokensOf(corpus.Sentences[0].Span) {
		terms = append(terms, cleaner.Term(corpus.Words[word]))
	}
	return strings.Join(strings.Fields(strings.Join(terms, " ")), " ")
}

func TestForms(t *testing.T) {
	for form, want := range map[Form]string{
		Stems:   "children bought car automobil batteri fitbit",
		Words:   "children bought cars automobile batteries fitbit",
		Lemmas:  "child buy car automobile battery fitbit",
		Synsets: "child buy car car battery fitbit",
	} {
		if got := cleaned(t, form, false, "The children bought cars, and automobile batteries for a Fitbit."); got != want {
			t.Errorf("%s: got %q, want %q", form, got, want)
		}
	}
}

func TestSpelling(t *testing.T) {
	for _, c := range []struct {
		name, want string
		texts      []string
	}{
		{"from the dictionary", "received battery", []string{"I recieved the batery."}},
		{"a vowel, but no other letter", "tablet texting", []string{"It is a tablit for the texting."}},
		{"names stay", "usb fitbit kindle alexa netflix", []string{"The usb on my fitbit and kindle, with alexa and netflix."}},
		{"the group's words come first", "bakery", []string{"It is a batery.", "It is a bakery."}},
		{"to a name that the group uses", "fitbit", []string{"It is a fitbti.", "My fitbit, your fitbit and her fitbit."}},
		{"two edits", "disappointed", []string{"I was dissapointed.", "I was disappointed."}},
		{"to a stop word", "", []string{"It is bceause of that.", "It is because of this."}},
		{"a common word is no slip", "batery", []string{"It is a batery.", "The batery is a batery."}},
		{"other languages stay", "tableta excelente", []string{"La tableta es excelente y no es para los que."}},
	} {
		if got := cleaned(t, Words, true, c.texts...); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
	if got := cleaned(t, Stems, true, "I recieved the batery."); got != "receiv batteri" {
		t.Errorf("mended words have the stems %q", got)
	}
}
