package engine

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/chorus/chorus/internal/finding"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/point"
)

// Points are those that were discovered in some documents.
type Points struct {
	All []point.Point
	// Private has, by a point's id, what is private to the writers in whose words it is named.
	Private map[string][]string `json:",omitempty"`
}

// discoverPoints returns the points that a batch bears out. Its sentences must have been read.
func (a *Annotator) discoverPoints(ctx context.Context, b *batch) (found Points, err error) {
	if found.All, err = point.Discover(ctx, b.forPoints(), a.Workers); err != nil {
		return found, err
	}
	if a.Coder != nil {
		found.All = a.Coder.Lacking(found.All, b.forPoints())
	}
	for _, p := range found.All {
		if _, listed := point.BuiltinCatalogue().Index[p.ID]; listed {
			continue
		}
		if private := b.privateTo(p.Name); private != nil {
			if found.Private == nil {
				found.Private = map[string][]string{}
			}
			found.Private[p.ID] = private
		}
	}
	return found, nil
}

// privateTo returns the private values of the records that have a word in common with a name.
func (b *batch) privateTo(name string) (private []string) {
	name = strings.ToLower(name)
	for _, r := range b.records {
		for _, value := range r.Private {
			if sharesWord(name, value) && !slices.Contains(private, value) && usesWordsOf(r.Text, name) {
				private = append(private, value)
			}
		}
	}
	slices.Sort(private)
	return private
}

func sharesWord(name, value string) bool {
	for word := range strings.FieldsFuncSeq(value, isNoLetterOrDigit) {
		if strings.Contains(name, strings.ToLower(word)) {
			return true
		}
	}
	return false
}

func usesWordsOf(text, name string) bool {
	text = strings.ToLower(text)
	return !slices.ContainsFunc(strings.Fields(name), func(word string) bool { return !strings.Contains(text, word) })
}

func isNoLetterOrDigit(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func (found *Points) entries(points []point.Point) []finding.Point {
	entries := make([]finding.Point, len(points))
	for index, p := range points {
		entries[index] = finding.Point{ID: p.Entry(), Name: p.Name, Key: p.ID, Polarity: p.Polarity, Private: found.Private[p.ID]}
	}
	return entries
}

// choose returns so many complaints and half as many praises, the most important first.
func (found *Points) choose(counts *finding.Counts, scale opinion.Scale, complaints int) []finding.Point {
	return found.entries(point.Choose(found.All, func(p point.Point) point.Count {
		c := counts.Of(p.Entry())
		return point.Count{Documents: c.Documents, Cost: counts.Ratings.CostOf(c.Ratings) / max(scale.Max-scale.Min, 1e-9)}
	}, complaints))
}

// ranked returns every point that enough documents make, as choose orders them.
func (found *Points) ranked(counts *finding.Counts, scale opinion.Scale) []finding.Point {
	return found.choose(counts, scale, 2*len(found.All))
}
