package main

import (
	"cmp"
	"log"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/text"
)

// mostPieces keeps the weights, with those of points, under 20 MB.
const mostPieces = 104_000

// writeVocabulary chooses the pieces, and the texts whose vectors are to be learned. The pieces
// are the common words of the training texts, then the teacher's own that the twelve languages can use.
func writeVocabulary(f folders) error {
	examples, err := meaningExamples(f)
	if err != nil {
		return err
	}
	var meant []string
	for _, e := range examples {
		meant = append(meant, meantBy(e))
	}
	if err := writeLines(f.inWork("meant.jsonl"), slices.Compact(slices.Sorted(slices.Values(meant)))); err != nil {
		return err
	}
	keys, err := commonWords(f)
	if err != nil {
		return err
	}
	words := len(keys)
	pieces, err := readLines[string](f.inWork("pieces.jsonl"))
	if err != nil {
		return err
	}
	taken := map[string]bool{}
	for _, key := range keys {
		taken[key] = true
	}
	// Rare pieces of the scripts that few languages share are worth more than common ones of Latin.
	for _, wanted := range []func(rune) bool{isEastAsian, isInAlphabets} {
		for _, piece := range pieces {
			key := strings.ToLower(piece)
			bare := strings.TrimPrefix(key, model.WordStart)
			if model.IsUnspaced(bare) {
				key = bare
			}
			if bare != "" && !taken[key] && len(keys) < mostPieces && !strings.ContainsFunc(bare, func(r rune) bool { return !wanted(r) }) {
				keys, taken[key] = append(keys, key), true
			}
		}
	}
	log.Printf("%d pieces, of which %d are words of the training texts", len(keys), words)
	return writeLines(f.inWork("vocabulary.jsonl"), keys)
}

func isEastAsian(r rune) bool { return model.IsUnspaced(string(r)) || unicode.Is(unicode.Hangul, r) }

func isInAlphabets(r rune) bool {
	return 'a' <= r && r <= 'z' || 'а' <= r && r <= 'я' || strings.ContainsRune("ёäöüßàâçéèêëîïôùûœáíóúñãõìòğış", r)
}

// commonWords returns the keys of the words that are used enough to be learned, the most used first.
func commonWords(f folders) ([]string, error) {
	examples, err := readExamples(f, false)
	if err != nil {
		return nil, err
	}
	reviews, err := readLines[string](f.inWork("reviews.jsonl"))
	if err != nil {
		return nil, err
	}
	for _, review := range reviews {
		examples = append(examples, example{Text: review, Language: text.English})
	}
	if examples, err = withPatterns(examples, 0); err != nil {
		return nil, err
	}
	uses, sizes := map[string]map[text.Language]float64{}, map[text.Language]float64{}
	count := func(key string, language text.Language, times float64) {
		if uses[key] == nil {
			uses[key] = map[text.Language]float64{}
		}
		uses[key][language] += times
		sizes[language] += times
	}
	err = eachLanguage(examples, func(corpus *text.Corpus, indexes []int) {
		for document, index := range indexes {
			e, times := examples[index], 1.0
			if e.Source == "parallel-words" || e.Source == "patterns" {
				if times = fewestUses; model.IsUnspaced(e.Text) && utf8.RuneCountInString(e.Text) <= 4 {
					count(e.Text, e.Language, times)
				}
			}
			for _, token := range corpus.TokensOf(spanOf(corpus, document)) {
				switch word := corpus.Words[token]; {
				case word.Kind == text.Number:
					count(model.WordStart+word.Text, text.English, 0.02)
				case !model.IsUnspaced(word.Text):
					count(model.WordStart+word.Text, e.Language, times)
				case utf8.RuneCountInString(word.Text) > 2:
					count(word.Text, e.Language, times)
				}
			}
		}
	})
	return keysOf(uses, sizes), err
}

const fewestUses = 5

// keysOf gives a word one key, and another for each language that uses it often but is not its main one.
func keysOf(uses map[string]map[text.Language]float64, sizes map[text.Language]float64) []string {
	const commonInEnglish, commonElsewhere = 60, 30
	shares := map[string]float64{}
	for key, by := range uses {
		main := slices.MaxFunc(languages, func(a, b text.Language) int { return cmp.Compare(by[a]/sizes[a], by[b]/sizes[b]) })
		if by[text.English] >= commonInEnglish {
			main = text.English
		}
		for _, language := range languages {
			share := by[language] / sizes[language]
			if by[language] >= fewestUses {
				shares[key] += share
			}
			apart := by[language] >= commonElsewhere || main == text.English && by[language] >= fewestUses && share > by[main]/sizes[main]/2
			if language != main && language != text.English && apart && strings.HasPrefix(key, model.WordStart) && strings.ContainsFunc(key, isInAlphabets) {
				shares[string(language)+key] = share
			}
		}
	}
	return slices.SortedFunc(maps.Keys(shares), func(a, b string) int { return cmp.Or(cmp.Compare(shares[b], shares[a]), cmp.Compare(a, b)) })
}
