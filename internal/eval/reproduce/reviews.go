package main

import (
	"fmt"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/eval"
	"github.com/chorus/chorus/metric"
)

// reviewSets are run at about the length of their references.
var reviewSets = []struct {
	name   string
	length chorus.Options
}{
	{"opinosis.test", chorus.Options{Sentences: 2}},
	{"space.dev", chorus.Options{Words: 75}},
	{"fewsum-amazon.dev", chorus.Options{Words: 55}},
	{"fewsum-yelp.dev", chorus.Options{Words: 55}},
	{"meansum-yelp.dev", chorus.Options{Words: 65}},
}

// reviewResults hold a comparison for each of reviewSets.
type reviewResults []results

// Reviews runs every extractive method on the review sets.
func (l *lab) Reviews() (all reviewResults, err error) {
	for _, set := range reviewSets {
		found, err := l.compare(set.name, eval.Protocol{}, methods(set.length, "random", "lead", "consensus", "textrank", "lexrank",
			"hits", "degree", "gets", "gets-cluster", "shortest-path", "word-graph", "ecpe-textrank", "lsa", "luhn", "sumbasic", "kl", eval.Oracle)...)
		if err != nil {
			return nil, err
		}
		all = append(all, found)
	}
	return all, nil
}

// Default sets the default method beside other programs.
func (all reviewResults) Default() string {
	table := newTable(2, "Set", "Length", "Cases", "Words", "consensus", "ROUGE-1, 95%", "ROUGE-1 recall", "Best other program")
	for i, found := range all {
		length := fmt.Sprintf("%d words", reviewSets[i].length.Words)
		if n := reviewSets[i].length.Sentences; n > 0 {
			length = fmt.Sprintf("%d sentences", n)
		}
		first := found.Score("consensus", metric.Rouge1, eval.F1)
		table.Add(found.Set, length, fmt.Sprint(found.Cases), found.Words("consensus"),
			tripleOf(outcomeOf(found.Standings, "consensus"), usualMeasures, eval.F1).String(),
			fmt.Sprintf("%.1f to %.1f", first.Low, first.High), found.Score("consensus", metric.Rouge1, eval.Recall).String(),
			reviewPeers[found.Set].String())
	}
	return draw(table)
}

// Methods sets every method side by side.
func (all reviewResults) Methods() string {
	table := newTable(1, "Method")
	for _, found := range all {
		table.Header = append(table.Header, found.Set)
	}
	for s, system := range all[0].Systems {
		cells := []string{system.Method}
		for _, found := range all {
			outcome := found.Systems[s]
			cells = append(cells, fmt.Sprintf("%.1f / %.1f, %.1f, %s", figureOf(outcome.Scores[metric.Rouge1], eval.F1).Mean,
				figureOf(outcome.Scores[metric.Rouge2], eval.F1).Mean, figureOf(outcome.Scores[metric.Rouge1], eval.Recall).Mean, words(outcome)))
		}
		table.Add(cells...)
	}
	return draw(table)
}

// Others lists systems that were not run here.
func (reviewResults) Others() string {
	table := newTable(1, "System and data", "F1")
	for _, other := range otherSystems {
		table.Add(other.name, other.scores.String())
	}
	return draw(table)
}
