package main

import (
	"encoding/json/v2"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus"
)

func fault(name string) string { return "../../testdata/faults/" + name + ".csv" }

func TestOnlyOpinionsAreCounted(t *testing.T) {
	for _, c := range []struct {
		file, themes, unquoted string
		documents, sentences   int
		// negative is checked where it is above zero.
		negative int
		setAside map[string]int
	}{
		{"sorry-is-not-a-reply", "", "", 6, 19, 6, nil},
		{"translated", "soup terrace waiter", "Google Original sopa", 12, 12, 0, map[string]int{"translation": 12}},
		{"automated-postings", "flat host", "canceled posting.", 8, 8, 0, map[string]int{"automated": 5}},
		{"non-answers", "nurse parking queue", "comment Nothing suggestions know", 9, 9, 0, map[string]int{"non_answer": 21}}, // "n/a" is an empty cell
		{"polite-sign-off", "", "Thanks", 12, 12, 12, map[string]int{"sign_off": 12}},
		{"splitting", "", "", 5, 13, 0, nil},
		{"russian", "обновление приложение реклама", "", 14, 14, 12, nil},
		{"french-nps", "caisse personnel prix", "", 12, 12, 9, nil},
		{"korean", "로그인 송금 화면", "", 12, 12, 0, nil},
	} {
		out, said, _ := piped(t, "", "summarize", fault(c.file), "--format", "jsonl", "--sentences", "50")
		var s chorus.Summary
		if err := json.Unmarshal([]byte(out), &s); err != nil {
			t.Fatal(c.file, err, said)
		}
		var themes []string
		for _, theme := range s.Themes {
			themes = append(themes, theme.Name)
		}
		slices.Sort(themes)
		if s.Documents != c.documents || s.SentenceCount != c.sentences || !maps.Equal(s.SetAside, c.setAside) ||
			c.negative > 0 && s.Sentiment.Negative != c.negative || c.themes != "" && strings.Join(themes, " ") != c.themes {
			t.Errorf("%s: %d documents, %d sentences, %+v, set aside %v, themes %q", c.file, s.Documents, s.SentenceCount, s.Sentiment, s.SetAside, themes)
		}
		for word := range strings.FieldsSeq(c.unquoted) {
			if _, shown, found := strings.Cut(out, `"summary"`); !found || strings.Contains(shown, word) {
				t.Errorf("%s: %q is quoted", c.file, word)
			}
		}
	}
}

func TestWhatIsSetAsideIsShownAndListed(t *testing.T) {
	for format, want := range map[string]string{
		"text": "Set aside: automated text in 5", "markdown": "Set aside: automated text in 5", "csv": ",set_aside,automated,",
	} {
		if out, _, _ := piped(t, "", "summarize", fault("automated-postings"), "--format", format); !strings.Contains(strings.Join(strings.Fields(out), " "), want) {
			t.Errorf("%s lacks %q:\n%s", format, want, out)
		}
	}
	for _, format := range []string{"text", "markdown", "csv", "jsonl"} {
		out, _, _ := piped(t, "", "sentences", fault("non-answers"), "--set-aside", "--format", format)
		if strings.Count(strings.ReplaceAll(out, `\_`, "_"), "non_answer") != 21 || !strings.Contains(out, "Not applicable") || strings.Contains(out, "nurse") {
			t.Errorf("%s:\n%s", format, out)
		}
	}
}

func TestReportsMaskEveryContact(t *testing.T) {
	for _, command := range []string{"summarize --format markdown", "summarize --format html", "sentences --format markdown"} {
		out, _, _ := piped(t, "", append(strings.Fields(command), fault("contacts"))...)
		for _, secret := range []string{"0134", "０１３４", "jo%40", "612 345"} {
			if strings.Contains(out, secret) || !strings.Contains(out, "about the price") {
				t.Errorf("%s shows %q, or no text", command, secret)
			}
		}
	}
}

func TestReportsMaskTheFilesOwnNames(t *testing.T) {
	const table = "customer_name,rating,review\nPriya Raman,1,The lid leaks and Priya wants a refund.\nOlu Bankole,2,Tell them olu bankole hates the cord.\n"
	for _, command := range []string{"summarize --format markdown", "summarize --format html", "sentences --format markdown"} {
		out, said, _ := piped(t, table, append(strings.Fields(command), "-")...)
		if lower := strings.ToLower(out); strings.Contains(lower, "priya") || strings.Contains(lower, "bankole") || !strings.Contains(out, "wants a refund") {
			t.Errorf("%s shows a name, or no text: %s", command, said)
		}
	}
}
