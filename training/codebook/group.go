package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/codebook"
	"github.com/chorus/chorus/input"
)

// fewestRows is how many a labelled point needs to be used.
const fewestRows = 5

// A group is the reviews that a model read, and the points that it found.
type group struct {
	name      string
	documents []chorus.Document
	scale     chorus.Scale
	points    []labelled
}

// A labelled is a point, and the indexes of the documents that make it.
type labelled struct {
	codebook.Point
	documents []int
}

func readGroups(ctx context.Context, data string, paths []string) (groups []group, err error) {
	exports := map[string]input.Export{}
	for _, path := range paths {
		var labels struct {
			File   string
			Rows   []int
			Points []struct {
				Point    string
				Polarity codebook.Polarity
				Rows     []int
			}
		}
		encoded, err := os.ReadFile(path)
		if err == nil {
			err = json.Unmarshal(encoded, &labels)
		}
		if _, read := exports[labels.File]; err == nil && !read {
			exports[labels.File], err = input.Read(ctx, input.Options{}, filepath.Join(data, labels.File))
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		g := group{name: strings.TrimSuffix(filepath.Base(path), ".json"), scale: exports[labels.File].Scale}
		for _, d := range exports[labels.File].Documents {
			if slices.Contains(labels.Rows, d.Row) {
				g.documents = append(g.documents, d)
			}
		}
		for index, p := range labels.Points {
			own := labelled{ID: fmt.Sprint("point-", index), Name: p.Point, Polarity: p.Polarity}
			for at, d := range g.documents {
				if slices.Contains(p.Rows, d.Row) {
					own.documents = append(own.documents, at)
				}
			}
			if len(own.documents) >= fewestRows {
				g.points = append(g.points, own)
			}
		}
		groups = append(groups, g)
	}
	return groups, nil
}

// draw returns up to so many of a point's documents, and leaves at least two.
func (p *labelled) draw(random *rand.Rand, most int) []int {
	drawn := slices.Clone(p.documents)
	random.Shuffle(len(drawn), func(i, j int) { drawn[i], drawn[j] = drawn[j], drawn[i] })
	return drawn[:min(most, len(drawn)-2)]
}

func bookOf(points []labelled) *codebook.Book {
	book := &codebook.Book{Version: codebook.Version}
	for _, p := range points {
		book.Points = append(book.Points, p.Point)
	}
	return book
}
