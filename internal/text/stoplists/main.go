// Command stoplists merges bleve's stop-word lists into the table that
// package text embeds. It is a module of its own so that chorus does not link,
// or start, a search engine to get at its word lists.
package main

import (
	"bytes"
	"fmt"
	"log"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/analysis/lang/ar"
	"github.com/blevesearch/bleve/v2/analysis/lang/da"
	"github.com/blevesearch/bleve/v2/analysis/lang/de"
	"github.com/blevesearch/bleve/v2/analysis/lang/en"
	"github.com/blevesearch/bleve/v2/analysis/lang/es"
	"github.com/blevesearch/bleve/v2/analysis/lang/fi"
	"github.com/blevesearch/bleve/v2/analysis/lang/fr"
	"github.com/blevesearch/bleve/v2/analysis/lang/ga"
	"github.com/blevesearch/bleve/v2/analysis/lang/hi"
	"github.com/blevesearch/bleve/v2/analysis/lang/hu"
	"github.com/blevesearch/bleve/v2/analysis/lang/id"
	"github.com/blevesearch/bleve/v2/analysis/lang/it"
	"github.com/blevesearch/bleve/v2/analysis/lang/nl"
	"github.com/blevesearch/bleve/v2/analysis/lang/no"
	"github.com/blevesearch/bleve/v2/analysis/lang/pl"
	"github.com/blevesearch/bleve/v2/analysis/lang/pt"
	"github.com/blevesearch/bleve/v2/analysis/lang/ro"
	"github.com/blevesearch/bleve/v2/analysis/lang/ru"
	"github.com/blevesearch/bleve/v2/analysis/lang/sv"
	"github.com/blevesearch/bleve/v2/analysis/lang/tr"
)

// Words that the lists lack and that carry no topic in reviews. The rest of a
// contraction ("do" and "not" of "don't") is in the English list already.
var additions = map[string]string{
	"en": `can will shall may might must just also even still yet ever never always really quite rather much many every
		another else etc however though although since unless whether within without upon onto via per u ur us
		something anything everything nothing someone anyone everyone none either neither now already others whenever wherever whatever whoever whichever everybody anybody somebody ones get got gets getting`,
	"de": "dass mal schon immer ja nein wurde wurden mehr ganz einfach leider beim",
	"es": "si ser así solo sólo después tan bien aunque hace hacer vez puede",
	"fr": "très plus tout tous toute toutes bien aussi ça car donc alors comme si être avoir fait faire peu trop rien jusqu lorsqu après chez",
	"it": "molto poco già solo così po poi ancora sempre essere fare fatto dopo può però quindi senza tutte",
	"nl": "wel heel zeer we echt alle",
	"pt": "é muito bem pra ser ter ainda",
}

func main() {
	lists := map[string][]byte{
		"ar": ar.ArabicStopWords, "da": da.DanishStopWords, "de": de.GermanStopWords, "en": en.EnglishStopWords,
		"es": es.SpanishStopWords, "fi": fi.FinnishStopWords, "fr": fr.FrenchStopWords, "ga": ga.IrishStopWords,
		"hi": hi.HindiStopWords, "hu": hu.HungarianStopWords, "id": id.IndonesianStopWords, "it": it.ItalianStopWords,
		"nl": nl.DutchStopWords, "no": no.NorwegianStopWords, "pl": pl.PolishStopWords, "pt": pt.PortugueseStopWords,
		"ro": ro.RomanianStopWords, "ru": ru.RussianStopWords, "sv": sv.SwedishStopWords, "tr": tr.TurkishStopWords,
	}
	var table bytes.Buffer
	for _, language := range slices.Sorted(maps.Keys(lists)) {
		words := analysis.NewTokenMap()
		if err := words.LoadBytes(lists[language]); err != nil {
			log.Fatal(err)
		}
		for word := range strings.FieldsSeq(additions[language]) {
			words.AddToken(word)
		}
		// The scanner expands contractions, so no token holds an apostrophe.
		maps.DeleteFunc(words, func(word string, _ bool) bool { return strings.Contains(word, "'") })
		fmt.Fprintln(&table, language, strings.Join(slices.Sorted(maps.Keys(words)), " "))
	}
	if err := os.WriteFile(os.Args[1], table.Bytes(), 0o644); err != nil {
		log.Fatal(err)
	}
}
