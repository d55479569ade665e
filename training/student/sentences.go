package main

import (
	"cmp"
	"compress/gzip"
	"context"
	"encoding/csv"
	"hash/crc32"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/chorus/chorus/internal/text"
)

// unlabelled gives each file of reviews a weight in the order of labelling. Labelled aspects are mostly of restaurants.
var unlabelled = map[string]float64{
	"reviews/airline-lounges": 1, "reviews/amazon-devices": 0.8, "reviews/amazon-headphones": 1.5, "reviews/amazon-instruments": 1,
	"reviews/app-social": 0.8, "reviews/app-uber": 1, "reviews/clothing": 0.5, "reviews/hotels": 1.8, "reviews/icecream": 0.5,
	"reviews/mcdonalds": 1.5, "reviews/restaurants-zomato": 1.8, "more-reviews/games": 0.7,
}

// writeSentences lists the texts for each teacher to label, the most useful first, and none that is held out.
func writeSentences(f folders) error {
	examples, err := readLines[example](f.inWork("examples.jsonl"))
	if err != nil {
		return err
	}
	seen := map[string]bool{}
	isNew := func(s string) bool {
		key := letters(s)
		was := seen[key]
		seen[key] = true
		return !was && key != ""
	}
	for _, e := range examples {
		if e.HeldOut {
			isNew(e.Text)
		}
	}
	var english, others []string
	for _, e := range examples {
		switch {
		case e.HeldOut || e.Emotions != nil || e.Source == "terms" || e.Source == "parallel-words" || len(e.Text) > 400 || !isNew(e.Text):
		case e.Language == text.English:
			english = append(english, e.Text)
		case e.Original == "":
			others = append(others, e.Text)
		}
	}
	reviews, err := reviewSentences(f.data, isNew)
	if err != nil {
		return err
	}
	slices.SortFunc(others, func(a, b string) int { return cmp.Compare(chance(a), chance(b)) })
	if err := writeLines(f.inWork("multilingual.unlabelled.jsonl"), others); err != nil {
		return err
	}
	if err := writeLines(f.inWork("reviews.jsonl"), reviews); err != nil {
		return err
	}
	return writeLines(f.inWork("english.unlabelled.jsonl"), append(english, reviews...))
}

func letters(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}

// chance is a number from 0 to 1 that is fixed by a text.
func chance(s string) float64 { return (float64(crc32.ChecksumIEEE([]byte(s))) + 1) / (1 << 32) }

// reviewSentences draws the English sentences of the reviews in a weighted random order. Praise is plentiful, so it comes later.
func reviewSentences(data string, isNew func(string) bool) ([]string, error) {
	type drawn struct {
		text string
		time float64
	}
	var all []drawn
	for _, name := range slices.Sorted(maps.Keys(unlabelled)) {
		texts, ratings, err := readReviews(filepath.Join(data, name+".csv.gz"))
		if err != nil {
			return nil, err
		}
		corpus, err := text.NewAnalyzer().Analyze(context.Background(), texts, 1)
		if err != nil {
			return nil, err
		}
		for index, sentence := range corpus.Sentences {
			if quote := corpus.Quote(index); corpus.Documents[sentence.Document].Language == text.English && sentence.Flags&text.Garbled == 0 && isNew(quote) {
				weight := unlabelled[name] * min(1, 2.5-0.42*ratings[sentence.Document])
				all = append(all, drawn{quote, -math.Log(chance(quote)) / weight})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b drawn) int { return cmp.Compare(a.time, b.time) })
	sentences := make([]string, len(all))
	for index := range all {
		sentences[index] = all[index].text
	}
	return sentences, nil
}

// readReviews reads a gzipped file of product, rating and text. A missing rating is 0.
func readReviews(path string) (texts []string, ratings []float64, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, nil, err
	}
	rows, err := csv.NewReader(unzipped).ReadAll()
	if err != nil {
		return nil, nil, err
	}
	for _, row := range rows[1:] {
		rating, _ := strconv.ParseFloat(row[1], 64)
		texts, ratings = append(texts, row[2]), append(ratings, rating)
	}
	return texts, ratings, nil
}
