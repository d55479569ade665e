package theme

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus/internal/glossary"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/text"
)

type translated struct {
	Text, Domain string
	Lang         text.Language
	ID           int
	Aspects      []struct{ Term string }
}

type sentenceID struct {
	domain string
	id     int
}

func readTranslations(t *testing.T) map[text.Language][]translated {
	t.Helper()
	file, err := os.Open("../../../shared/data/labels/mabsa.train.jsonl.gz")
	if err != nil {
		t.Skipf("the labelled data is absent: %v", err)
	}
	defer file.Close()
	content, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	all := map[text.Language][]translated{}
	for lines := json.NewDecoder(content); lines.More(); {
		var sentence translated
		if err := lines.Decode(&sentence); err != nil {
			t.Fatal(err)
		}
		all[sentence.Lang] = append(all[sentence.Lang], sentence)
	}
	return all
}

// themesBySentence returns the themes that each sentence mentions.
func themesBySentence(t *testing.T, matcher *Matcher, sentences []translated) map[sentenceID][]opinion.ID {
	t.Helper()
	var texts []string
	for _, sentence := range sentences {
		texts = append(texts, sentence.Text)
	}
	corpus, found := analyze(t, texts...), map[sentenceID][]opinion.ID{}
	mentions, err := matcher.Match(t.Context(), corpus, 1)
	if err != nil {
		t.Fatal(err)
	}
	for _, mention := range mentions {
		sentence := sentences[corpus.Sentences[mention.Sentence].Document]
		if id := (sentenceID{sentence.Domain, sentence.ID}); !slices.Contains(found[id], mention.Entry) {
			found[id] = append(found[id], mention.Entry)
		}
	}
	return found
}

// The themes are the English terms of one word that M-ABSA marks ten times or more. Recall is of the translations of
// sentences that mark one, and a mention is right if the original has it too. The figures of docs/themes.md are the log.
func TestTranslationsMentionTheSameThemes(t *testing.T) {
	all, marks := readTranslations(t), map[string]int{}
	var themes []Theme
	marked := map[sentenceID][]opinion.ID{}
	for _, sentence := range all[text.English] {
		for _, aspect := range sentence.Aspects {
			term, id := strings.ToLower(aspect.Term), sentenceID{sentence.Domain, sentence.ID}
			if marks[term]++; marks[term] == 10 && term != "" && !strings.Contains(term, " ") && nounFactsOf(analyze(t, "the "+term).Words[1]).nounKind() != neverTheme {
				themes = append(themes, named(text.English, term))
			}
			marked[id] = append(marked[id], Theme{Name: term}.ID())
		}
	}
	matcher := NewMatcher(themes)
	originals := themesBySentence(t, matcher, all[text.English])
	for _, language := range glossary.Languages[1:] {
		if all[language] == nil {
			continue // Italian
		}
		var mentions, right, terms, recalled float64
		found := themesBySentence(t, matcher, all[language])
		for _, sentence := range all[language] {
			id := sentenceID{sentence.Domain, sentence.ID}
			for _, theme := range found[id] {
				mentions, right = mentions+1, right+float64(one(slices.Contains(originals[id], theme)))
			}
			for _, theme := range originals[id] {
				if slices.Contains(marked[id], theme) {
					terms, recalled = terms+1, recalled+float64(one(slices.Contains(found[id], theme)))
				}
			}
		}
		t.Logf("%s: precision %.3f, recall %.3f of %.0f terms on %d themes", language, right/mentions, recalled/terms, terms, len(themes))
		if right/mentions < 0.8 || recalled/terms < 0.7 {
			t.Errorf("%s is below its floor", language)
		}
	}
}
