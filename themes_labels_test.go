package chorus_test

import (
	"encoding/json"
	"os"
	"strconv"
	"testing"

	"github.com/chorus/chorus"
)

// A labelled sentence has what a data set's annotators marked in it.
type labelled struct {
	Text       string
	Categories []struct{ Category string }
}

func readLabels(t *testing.T, name string) (sentences []labelled) {
	t.Helper()
	file, err := os.Open("../shared/data/labels/" + name)
	if err != nil {
		t.Skipf("the labelled data is absent: %v", err)
	}
	defer file.Close()
	for lines := json.NewDecoder(file); lines.More(); {
		var sentence labelled
		if err := lines.Decode(&sentence); err != nil {
			t.Fatal(err)
		}
		sentences = append(sentences, sentence)
	}
	return sentences
}

// sidesOn returns the side of each sentence's first mention of a theme, or "" if it has none.
func sidesOn(t *testing.T, theme string, sentences []labelled) []chorus.Polarity {
	t.Helper()
	documents, sides := make([]chorus.Document, len(sentences)), make([]chorus.Polarity, len(sentences))
	for i, sentence := range sentences {
		documents[i] = chorus.Document{Text: sentence.Text, Author: strconv.Itoa(i)}
	}
	for _, evidence := range summarize(t, documents, chorus.Options{Theme: theme, Themes: new(0), Evidence: true}).Groups[0].Evidence {
		for _, reading := range evidence.Sentences {
			for _, mention := range reading.Mentions {
				if mention.Theme == theme && sides[evidence.Row-1] == "" {
					sides[evidence.Row-1] = mention.Polarity
				}
			}
		}
	}
	return sides
}

// The figures of docs/themes.md are this test's log. A sentence is in a category whatever words it uses.
func TestThemesAgreeWithCategories(t *testing.T) {
	sentences := readLabels(t, "semeval14-restaurants.train.jsonl")
	for _, c := range []struct {
		category          string
		precision, recall float64
	}{{"food", 0.83, 0.78}, {"service", 0.92, 0.62}, {"price", 0.87, 0.6}, {"ambience", 0.92, 0.29}} {
		var found, marked, both float64
		for i, side := range sidesOn(t, c.category, sentences) {
			isMarked := false
			for _, category := range sentences[i].Categories {
				isMarked = isMarked || category.Category == c.category
			}
			found, marked, both = found+oneIf(side != ""), marked+oneIf(isMarked), both+oneIf(side != "" && isMarked)
		}
		t.Logf("%s: precision %.3f, recall %.3f of %.0f", c.category, both/found, both/marked, marked)
		if both/found < c.precision || both/marked < c.recall {
			t.Errorf("%s is below its floor", c.category)
		}
	}
}

func oneIf(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}
