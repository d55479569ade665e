// Package finding is what a run finds: entries, their counts, the sentences that stand for them, and an overview.
package finding

import (
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/record"
	"github.com/chorus/chorus/internal/text"
)

// An Entry is something that documents are counted on.
type Entry struct {
	ID   opinion.ID
	Name string
	// Language is that of the documents it was found in, if it was found.
	Language text.Language
}

// A Point is one that was counted.
type Point struct {
	Entry
	// Key is the id that users know it by.
	Key      string
	Polarity opinion.Polarity
	Private  []string
}

// IDsOn returns the IDs of the points that take a side.
func IDsOn(side opinion.Polarity, points []Point) (ids []opinion.ID) {
	for _, p := range points {
		if p.Polarity == side {
			ids = append(ids, p.ID)
		}
	}
	return ids
}

// StancesOf returns the side that each point takes.
func StancesOf(points []Point) []opinion.Stance {
	stances := make([]opinion.Stance, len(points))
	for index, p := range points {
		stances[index] = opinion.Stance{Entry: p.ID, Polarity: p.Polarity}
	}
	return stances
}

// FindPoint returns the one of points that has an ID, or the zero Point.
func FindPoint(points []Point, id opinion.ID) Point {
	for index := range points {
		if points[index].ID == id {
			return points[index]
		}
	}
	return Point{}
}

// A Sentence is quoted from a document, or generated from several.
type Sentence struct {
	Text    string
	Source  record.Source
	Private []string
	// SupportedBy names the documents that bear out a Generated text.
	Generated   bool
	SupportedBy []record.Source
	Score       *float64
	Sentiment   *float64
	// Stance is what the sentence stands for, and Support the documents that take it too.
	opinion.Stance
	Support int
}
