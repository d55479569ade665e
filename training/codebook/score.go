package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/codebook"
)

// The figures of a complaint: its F1 by name; by name and with five examples, both without the
// examples' rows; and by name and with three wrong reviews as counter-examples, both without those.
const (
	byName = iota
	beforeExamples
	withExamples
	beforeCounters
	withCounters
	figures
)

// score counts the labelled complaints as a user would, and prints their mean figures.
func score(ctx context.Context, out io.Writer, groups []group) error {
	const draws, examples, counters = 4, 5, 3
	var all [figures]float64
	random, complaints := rand.New(rand.NewPCG(2, 2)), 0
	report := func(name string, count int, sums [figures]float64) {
		n := float64(count)
		_, _ = fmt.Fprintf(out, "%-24s %3d complaints  names %.3f  examples %.3f -> %.3f  counter-examples %.3f -> %.3f\n",
			name, count, sums[byName]/n, sums[beforeExamples]/n, sums[withExamples]/n, sums[beforeCounters]/n, sums[withCounters]/n)
	}
	for _, g := range groups {
		points := slices.DeleteFunc(slices.Clone(g.points), func(p labelled) bool { return p.Polarity != codebook.Negative })
		if len(points) == 0 {
			continue
		}
		named, err := counted(ctx, g, points)
		if err != nil {
			return err
		}
		var sums [figures]float64
		for range draws {
			taught, warned := slices.Clone(points), slices.Clone(points)
			right, wrong := make([][]int, len(points)), make([][]int, len(points))
			for index, p := range points {
				right[index], wrong[index] = p.draw(random, examples), without(named[p.ID], p.documents)
				random.Shuffle(len(wrong[index]), func(i, j int) { wrong[index][i], wrong[index][j] = wrong[index][j], wrong[index][i] })
				wrong[index] = wrong[index][:min(counters, len(wrong[index]))]
				taught[index].Examples, warned[index].CounterExamples = g.texts(right[index]), g.texts(wrong[index])
			}
			added, err := counted(ctx, g, taught)
			if err != nil {
				return err
			}
			removed, err := counted(ctx, g, warned)
			if err != nil {
				return err
			}
			for index, p := range points {
				for figure, f := range [figures]float64{
					f1(named[p.ID], p.documents, nil),
					f1(named[p.ID], p.documents, right[index]), f1(added[p.ID], p.documents, right[index]),
					f1(named[p.ID], p.documents, wrong[index]), f1(removed[p.ID], p.documents, wrong[index]),
				} {
					sums[figure], all[figure] = sums[figure]+f/draws, all[figure]+f/draws
				}
			}
		}
		complaints += len(points)
		report(g.name, len(points), sums)
	}
	report("all", complaints, all)
	return nil
}

func (g *group) texts(documents []int) (texts []string) {
	for _, document := range documents {
		texts = append(texts, g.documents[document].Text)
	}
	return texts
}

// counted returns the indexes of the documents that make each point, by its id.
func counted(ctx context.Context, g group, points []labelled) (map[string][]int, error) {
	report, err := chorus.Summarize(ctx, g.documents, chorus.Options{Codebook: bookOf(points), Themes: new(0), Evidence: true, RatingScale: g.scale})
	if err != nil {
		return nil, err
	}
	found := map[string][]int{}
	for _, summary := range report.Groups {
		for _, e := range summary.Evidence {
			index := slices.IndexFunc(g.documents, func(d chorus.Document) bool { return d.Row == e.Row })
			for _, sentence := range e.Sentences {
				for _, clause := range sentence.Clauses {
					if !slices.Contains(found[clause.Point], index) {
						found[clause.Point] = append(found[clause.Point], index)
					}
				}
			}
		}
	}
	return found, nil
}

func without(documents, others []int) []int {
	return slices.DeleteFunc(slices.Clone(documents), func(document int) bool { return slices.Contains(others, document) })
}

func f1(found, wanted, leftOut []int) float64 {
	found, wanted = without(found, leftOut), without(wanted, leftOut)
	return 2 * float64(len(found)-len(without(found, wanted))) / float64(len(found)+len(wanted))
}
