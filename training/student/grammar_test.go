package main

import (
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/chorus/chorus/internal/text"
)

func TestEveryListThatAPatternNamesExists(t *testing.T) {
	files := []string{"madeup/*.txt"}
	for _, language := range languages[1:] {
		files = append(files, "madeup/patterns/"+string(language)+".txt")
	}
	for _, file := range files {
		g, err := readGrammar(os.DirFS(".."), file)
		if err != nil {
			t.Fatal(err)
		}
		named := slices.Clone(sideNames)
		for _, choices := range g {
			for _, choice := range choices {
				for _, match := range listName.FindAllStringSubmatch(choice, -1) {
					named = append(named, match[1])
				}
			}
		}
		for _, name := range named {
			if len(g[name]) == 0 {
				t.Errorf("%s has no list %q", file, name)
			}
		}
	}
}

var listName = regexp.MustCompile(`\{(?:each )?([^}]*)}`)

func TestALabelsCharactersAreFoundAmongTheTokens(t *testing.T) {
	for _, c := range []struct {
		source     string
		language   text.Language
		start, end int
		want       []string
	}{
		{"It isn't the Café's wine list.", "en", 20, 29, []string{"wine", "list"}},
		{"这个电池寿命很长", "zh", 2, 6, []string{"电池", "池寿", "寿命"}},
		{"배송이 빨라요", "ko", 0, 2, []string{"배송이"}},
	} {
		corpus, err := analyze([]string{c.source}, c.language)
		if err != nil {
			t.Fatal(err)
		}
		span := spanOf(corpus, 0)
		tokens, _ := tokensIn(corpus, span, locate(corpus, span, c.source), c.start, c.end)
		var got []string
		for _, token := range corpus.TokensOf(tokens) {
			got = append(got, corpus.Words[token].Text)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.source, got, c.want)
		}
	}
}
