package main

import (
	"context"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/point"
	"github.com/chorus/chorus/internal/text"
)

var catalogue = point.BuiltinCatalogue()

// entries are what the classifier has outputs for: the catalogue's, and then any complaint and any praise.
var entries = append(slices.Clip(catalogue.Entries),
	point.Entry{Polarity: opinion.Negative, Parent: catalogue.Any(opinion.Negative)},
	point.Entry{Polarity: opinion.Positive, Parent: catalogue.Any(opinion.Positive)})

// An example is a sentence, and the points that it makes.
type example struct {
	text string
	// clauses holds the pieces of each clause.
	clauses [][]int32
	// targets are the entries that it makes.
	targets []int
	// coarse says that a parent may stand where a child would fit, and noPraise that praise was not labelled.
	coarse, noPraise            bool
	madeUp, translated, heldOut bool
}

// label gives an example some ids, and their parents.
func (e *example) label(ids string) error {
	for id := range strings.SplitSeq(ids, ",") {
		entry, known := catalogue.Index[id]
		if id == "" || id == "none" {
			continue
		} else if !known {
			return fmt.Errorf("the catalogue has no %q", id)
		}
		for _, t := range []int{entry, entries[entry].Parent, catalogue.Any(entries[entry].Polarity)} {
			if !slices.Contains(e.targets, t) {
				e.targets = append(e.targets, t)
			}
		}
	}
	return nil
}

// coarseFiles were written before the catalogue had all its children.
var coarseFiles = []string{"first.tsv", "places.tsv", "products.tsv", "services.tsv", "software.tsv"}

// readExamples returns the catalogue's names, the made-up sentences and the labelled ones.
func readExamples(data string) (examples []*example, err error) {
	add := func(e *example, path, ids string) error {
		e.coarse, examples = slices.Contains(coarseFiles, filepath.Base(path)), append(examples, e)
		return e.label(ids)
	}
	for _, entry := range catalogue.Entries {
		if err := add(&example{text: entry.Name, madeUp: true}, "", entry.ID); err != nil {
			return nil, err
		}
	}
	err = eachLine("training/points/madeup/*/*.tsv", func(path string, cells []string) error {
		if strings.HasPrefix(cells[0], "#") {
			return nil
		} else if len(cells) != 2 {
			return fmt.Errorf("%q is not an id and a sentence", cells)
		}
		return add(&example{text: cells[1], madeUp: true}, path, cells[0])
	})
	if err != nil {
		return nil, err
	}
	files := map[string][]row{}
	err = eachLine("training/points/labels/*.tsv", func(path string, cells []string) (err error) {
		name := cells[0]
		if name == "file" {
			return nil
		} else if files[name] == nil {
			if files[name], err = readRows(filepath.Join(data, name)); err != nil {
				return err
			}
		}
		var place [3]int
		for i := range place {
			if place[i], err = strconv.Atoi(cells[1+i]); err != nil {
				return err
			}
		}
		whole := []rune(files[name][place[0]].Text)
		e := &example{text: string(whole[place[1]:min(place[2], len(whole))]), noPraise: len(cells) == 5}
		e.heldOut = !e.noPraise && chance(name+cells[1]) < heldOutShare
		if err := add(e, path, cells[len(cells)-1]); err != nil || e.heldOut {
			return err
		}
		for _, translation := range files[name][place[0]].translations {
			examples = append(examples, &example{text: translation, targets: e.targets, translated: true})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return spell(examples)
}

// heldOutShare of the labelled reviews measure the classifier, and do not teach it.
const heldOutShare = 0.05

// chance is a number from 0 to 1 that is fixed by a text.
func chance(s string) float64 { return float64(crc32.ChecksumIEEE([]byte(s))) / (1 << 32) }

// spell cuts examples into clauses of pieces, and returns those that have any.
func spell(examples []*example) ([]*example, error) {
	texts := make([]string, len(examples))
	for index, e := range examples {
		texts[index] = e.text
	}
	corpus, err := text.NewAnalyzer().Analyze(context.Background(), texts, 1)
	if err != nil {
		return nil, err
	}
	spelling, cutter := model.Builtin().Spell(corpus), point.NewCutter(corpus)
	for _, sentence := range corpus.Sentences {
		for _, clause := range cutter.Append(nil, sentence.Span) {
			if pieces, _ := spelling.Append(nil, nil, clause); len(pieces) > 0 {
				examples[sentence.Document].clauses = append(examples[sentence.Document].clauses, pieces)
			}
		}
	}
	return slices.DeleteFunc(examples, func(e *example) bool { return e.clauses == nil }), nil
}
