package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/point"
	"github.com/chorus/chorus/internal/text"
)

// unlabelledFiles are for self-training, with the most sentences to take from each. The fields that are kept out are not here.
var unlabelledFiles = []struct {
	name      string
	sentences int
}{
	{"reviews/amazon-devices.csv.gz", 15_000}, {"reviews/amazon-headphones.csv.gz", 12_000}, {"reviews/app-social.csv.gz", 30_000},
	{"reviews/app-uber.csv.gz", 6_000}, {"reviews/clothing.csv.gz", 15_000}, {"reviews/hotels.csv.gz", 20_000},
	{"reviews/mcdonalds.csv.gz", 15_000}, {"reviews/restaurants-zomato.csv.gz", 12_000}, {"more-reviews/games.csv.gz", 8_000},
	{"labels/dmaste.train.jsonl.gz", 20_000}, {"labels/oats.train.jsonl.gz", 12_000}, {"labels/huliu.all.jsonl", 6_000},
	{"labels/cfpb.all.jsonl.gz", 6_000}, {"labels/banking77.train.jsonl.gz", 3_000},
}

// A scoredRows says whether a row is in a group that is kept for scoring.
type scoredRows func(file string, number int, r row) bool

// readScored leaves out each scored product, or only its scored rows if it is all of its file.
func readScored(data string) (scoredRows, error) {
	type group struct {
		File, Group string
		Rows        []int
	}
	var groups []group
	paths, _ := filepath.Glob(filepath.Join(data, "points", "*.json")) // the pattern is sound
	for _, path := range paths {
		file, err := os.ReadFile(path)
		if groups = append(groups, group{}); err == nil {
			err = json.Unmarshal(file, &groups[len(groups)-1])
		}
		if err != nil {
			return nil, err
		}
	}
	return func(file string, number int, r row) bool {
		return slices.ContainsFunc(groups, func(g group) bool {
			return g.File == file && g.Group == r.product && (!strings.Contains(file, strings.ToLower(g.Group)) || slices.Contains(g.Rows, number))
		})
	}, nil
}

// readUnlabelled draws sentences that are not among the known ones, from the worse-rated reviews first.
func readUnlabelled(data string, known []*example) (examples []*example, err error) {
	scored, err := readScored(data)
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for _, e := range known {
		seen[e.text] = true
	}
	for _, file := range unlabelledFiles {
		rows, err := readRows(filepath.Join(data, file.name))
		if err != nil {
			return nil, err
		}
		var texts []string
		for _, share := range []float64{0.1, 0.3, 1, 3, 10} {
			for number, r := range rows {
				if !seen[r.Text] && chance(r.Text)*(1+max(0, r.rating-3)*3) < share && !scored(file.name, number, r) {
					texts, seen[r.Text] = append(texts, r.Text), true
				}
			}
		}
		corpus, err := text.NewAnalyzer().Analyze(context.Background(), texts[:min(len(texts), file.sentences)], 1)
		if err != nil {
			return nil, err
		}
		for index, end := 0, len(examples)+file.sentences; index < len(corpus.Sentences) && len(examples) < end; index++ {
			document := corpus.Documents[corpus.Sentences[index].Document]
			if quote := corpus.Quote(index); !seen[quote] || document.To == document.From+1 {
				examples, seen[quote] = append(examples, &example{text: quote, language: text.English}), true
			}
		}
	}
	return spell(examples)
}

// readTranslations returns English sentences, and for each its translations into the model's other languages.
func readTranslations(data string) (english []*example, translations map[*example][]*example, err error) {
	rows, err := readRows(filepath.Join(data, "labels/mabsa.train.jsonl.gz"))
	if err != nil {
		return nil, nil, err
	}
	var all []*example
	keys, originals := map[*example]string{}, map[string]*example{}
	for _, r := range rows {
		if slices.Contains(model.Builtin().Languages, r.Language) {
			e := &example{text: r.Text, language: r.Language}
			all, keys[e] = append(all, e), fmt.Sprint(r.Domain, r.ID)
		}
	}
	all, err = spell(all)
	for _, e := range all {
		if e.language == text.English {
			english, originals[keys[e]] = append(english, e), e
		}
	}
	translations = map[*example][]*example{}
	for _, e := range all {
		if original := originals[keys[e]]; original != nil && original != e {
			translations[original] = append(translations[original], e)
		}
	}
	return english, translations, err
}

var sharpness = point.Knob("sharp", 1)

// teach labels examples with the mean of the teachers' log-odds, made a little surer.
func teach(teachers []*learner, examples []*example) {
	const least, step = 0.01, 4096
	for batch := range slices.Chunk(examples, step) {
		sums := make([]float32, len(batch)*len(entries))
		for _, teacher := range teachers {
			teacher.predict(batch, func(index int, logits []float32) {
				for entry, logit := range logits {
					sums[index*len(entries)+entry] += logit / float32(len(teachers))
				}
			})
		}
		for index, e := range batch {
			for entry, logit := range sums[index*len(entries):][:len(entries)] {
				if p := sigmoid(sharpness*(logit-float32(math.Log(float64(emphasis[entry])))+1) - 1); p > least {
					e.targets = append(e.targets, target{entry, p})
				}
			}
		}
	}
}
