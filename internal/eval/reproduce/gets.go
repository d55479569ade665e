package main

import (
	"fmt"
	"slices"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/eval"
	"github.com/chorus/chorus/metric"
)

var (
	getsMeasures    = [3]metric.Measure{metric.GETS1, metric.GETS2, metric.GETSL}
	countedMeasures = [3]metric.Measure{metric.GETSCounted1, metric.GETSCounted2, metric.GETSL}
)

// getsResults are a set under the protocol of the GETS paper.
type getsResults struct {
	results
	Paper map[string]triple
	lab   *lab
}

// GETS runs a set at as many sentences as its references have.
func (l *lab) GETS(name string) (getsResults, error) {
	scoring := metric.Options{Measures: slices.Concat(getsMeasures[:], countedMeasures[:2], summaryLevelMeasures[:])}
	found, err := l.compare(name, eval.Protocol{ReferenceLength: eval.Sentences, Scoring: scoring},
		methods(chorus.Options{}, "gets", "gets-cluster", "consensus", "textrank", "lead", "random", eval.Oracle)...)
	return getsResults{found, getsBySet[name], l}, err
}

// Table is the paper's Table 8 or 9.
func (g getsResults) Table() string {
	table := newTable(1, "Method", "Words", "Recall", "The paper", "ROUGE-1 recall, 95%", "ROUGE-1 F1")
	for _, outcome := range g.Systems {
		recall := figureOf(outcome.Scores[metric.GETS1], eval.Recall)
		table.Add(outcome.Method, words(outcome), tripleOf(outcome, getsMeasures, eval.Recall).String(), g.Paper[outcome.Method].String(),
			fmt.Sprintf("%.1f to %.1f", recall.Low, recall.High), figureOf(outcome.Scores[metric.GETS1], eval.F1).String())
	}
	return draw(table)
}

// ByClass is the paper's Table 7.
func (g getsResults) ByClass() string {
	g.Classify()
	table := newTable(2, "Class", "Method", "Cases", "Words", "Recall", "Repeats counted", "The paper", "ROUGE-1 F1")
	for _, class := range g.Classes {
		for _, system := range []string{"gets", "gets-cluster"} {
			outcome := outcomeOf(class.Standings, system)
			table.Add(class.Name+", "+class.Sentences+" sentences", system, fmt.Sprint(class.Cases), words(outcome),
				tripleOf(outcome, getsMeasures, eval.Recall).String(), tripleOf(outcome, countedMeasures, eval.Recall).String(),
				getsByClass[class.Name][system].String(), figureOf(outcome.Scores[metric.GETS1], eval.F1).String())
		}
	}
	return draw(table)
}

// LikeForLike sets our F1 beside that of the paper's other systems.
func (g getsResults) LikeForLike() string {
	table := newTable(1, "System", "F1")
	for _, system := range []string{"gets", "gets-cluster", "consensus"} {
		table.Add(system+", by rouge-score (L is Lsum)", tripleOf(outcomeOf(g.Standings, system), summaryLevelMeasures, eval.F1).String())
	}
	for _, other := range supervisedOnWikiHow {
		table.Add(other.name+", as Table 8 quotes it", other.scores.String())
	}
	return draw(table)
}

// Counted returns a system's recall when repeated n-grams count.
func (g getsResults) Counted(system string) triple {
	return tripleOf(outcomeOf(g.Standings, system), countedMeasures, eval.Recall)
}

// Recall returns a system's recall.
func (g getsResults) Recall(system string) triple {
	return tripleOf(outcomeOf(g.Standings, system), getsMeasures, eval.Recall)
}

// Sensitivity shows how far recall moves with what the paper leaves unsaid: the
// scorer's version, the length, and which references count.
func (g getsResults) Sensitivity(lengths ...int) (string, error) {
	set, err := g.lab.read(g.Set)
	if err != nil {
		return "", err
	}
	type change struct {
		name      string
		set       *eval.Set
		unit      eval.Unit
		sentences int
		measures  [3]metric.Measure
	}
	changes := []change{
		{"None", set, eval.Sentences, 0, getsMeasures},
		{"Repeats counted, as by rouge 1.0.0", set, eval.Sentences, 0, countedMeasures},
		{"As many words as the references", set, eval.Words, 0, getsMeasures},
	}
	for _, n := range lengths {
		changes = append(changes, change{fmt.Sprintf("Sentences fixed at %d", n), set, "", n, getsMeasures})
	}
	if len(set.Cases[0].References) > 1 {
		first := &eval.Set{Cases: slices.Clone(set.Cases)}
		for i, c := range first.Cases {
			first.Cases[i].References = c.References[:1]
		}
		changes = append(changes, change{"The first reference only", first, eval.Sentences, 0, getsMeasures})
	}

	table := newTable(1, "Change", "gets: words", "recall", "gets-cluster: words", "recall")
	for _, c := range changes {
		found, err := eval.Compare(g.lab.ctx, c.set, methods(chorus.Options{Sentences: c.sentences}, "gets", "gets-cluster"),
			eval.Protocol{ReferenceLength: c.unit, Scoring: metric.Options{Measures: c.measures[:]}})
		if err != nil {
			return "", err
		}
		cells := []string{c.name}
		for _, outcome := range found.Systems {
			cells = append(cells, words(outcome), tripleOf(outcome, c.measures, eval.Recall).String())
		}
		table.Add(cells...)
	}
	table.Add("The paper", "", g.Paper["gets"].String(), "", g.Paper["gets-cluster"].String())
	return draw(table), nil
}
