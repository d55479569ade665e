package chorus_test

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/text"
)

// A labelled sentence has the aspects that a data set's annotators marked in it.
type labelled struct {
	Text, Product string
	Aspects       []struct {
		Term     string
		Polarity chorus.Polarity
		Score    int
	}
}

func readLabels(t *testing.T, name string) (sentences []labelled) {
	t.Helper()
	content, err := os.ReadFile("../shared/data/labels/" + name + ".jsonl")
	if err != nil {
		t.Skipf("the labelled data is absent: %v", err)
	}
	for line := range strings.Lines(string(content)) {
		var sentence labelled
		if err := json.Unmarshal([]byte(line), &sentence); err != nil {
			t.Fatal(err)
		}
		for i, aspect := range sentence.Aspects {
			if aspect.Score != 0 {
				sentence.Aspects[i].Polarity = map[bool]chorus.Polarity{true: chorus.Positive, false: chorus.Negative}[aspect.Score > 0]
			}
		}
		sentences = append(sentences, sentence)
	}
	return sentences
}

func stems(phrase string) []string {
	words := strings.Fields(strings.ToLower(phrase))
	for i, word := range words {
		words[i] = text.Stem(word, text.English)
	}
	return words
}

// isAbout matches a marked term to a theme by their names alone, so the
// synonyms that a theme counts go against it: one name must hold the other.
func isAbout(term, theme string) bool {
	a, b := " "+strings.Join(stems(term), " ")+" ", " "+strings.Join(stems(theme), " ")+" "
	return strings.Contains(a, b) || strings.HasPrefix(b, a)
}

type agreement struct {
	// found, marked and both count pairs of a sentence and a theme.
	found, marked, both int
	// polar counts those in both that are marked positive or negative, and right the ones judged so.
	polar, right int
	amongTop     int
	names        []string
}

func compareWithLabels(t *testing.T, sentences []labelled) (a agreement) {
	t.Helper()
	documents, marks := make([]chorus.Document, len(sentences)), map[string]int{}
	for i, sentence := range sentences {
		documents[i] = chorus.Document{Text: sentence.Text, Group: sentence.Product}
		for _, aspect := range sentence.Aspects {
			marks[strings.Join(stems(aspect.Term), " ")]++
		}
	}
	top := slices.SortedFunc(maps.Keys(marks), func(x, y string) int { return cmp.Or(marks[y]-marks[x], cmp.Compare(x, y)) })[:30]
	for _, group := range summarize(t, documents, chorus.Options{Themes: new(10), Evidence: true}).Groups {
		for _, theme := range group.Themes {
			a.names = append(a.names, theme.Name)
			if slices.Contains(top, strings.Join(stems(theme.Name), " ")) {
				a.amongTop++
			}
			for _, evidence := range group.Evidence {
				a.add(theme.Name, sentences[evidence.Row-1], evidence)
			}
		}
	}
	return a
}

func (a *agreement) add(theme string, sentence labelled, evidence chorus.Evidence) {
	var marked, found []chorus.Polarity
	for _, aspect := range sentence.Aspects {
		if isAbout(aspect.Term, theme) {
			marked = append(marked, aspect.Polarity)
		}
	}
	for _, reading := range evidence.Sentences {
		for _, mention := range reading.Mentions {
			if mention.Theme == theme {
				found = append(found, mention.Polarity)
			}
		}
	}
	a.marked, a.found = a.marked+min(1, len(marked)), a.found+min(1, len(found))
	if len(marked) == 0 || len(found) == 0 {
		return
	}
	a.both++
	if marked[0] == chorus.Positive || marked[0] == chorus.Negative {
		a.polar++
		if found[0] == marked[0] {
			a.right++
		}
	}
}

// The figures of docs/themes.md are this test's log. Hu and Liu marked an
// aspect only where there is an opinion on it, so precision there is low.
func TestThemesAgreeWithLabels(t *testing.T) {
	for _, set := range []struct {
		name     string
		amongTop int
		f1       float64
	}{{"semeval14-laptops.train", 8, 0.8}, {"semeval14-restaurants.train", 8, 0.8}, {"huliu.all", 0, 0.4}} {
		a := compareWithLabels(t, readLabels(t, set.name))
		f1, accuracy := 2*float64(a.both)/float64(a.found+a.marked), float64(a.right)/float64(a.polar)
		t.Logf("%s: %d among the 30 most marked (%s); membership P %.3f R %.3f F1 %.3f; polarity %.3f of %d", set.name, a.amongTop,
			strings.Join(a.names[:10], ", "), float64(a.both)/float64(a.found), float64(a.both)/float64(a.marked), f1, accuracy, a.polar)
		if a.amongTop < set.amongTop || f1 < set.f1 || accuracy < 0.8 {
			t.Errorf("%s is below its floor", set.name)
		}
	}
}
