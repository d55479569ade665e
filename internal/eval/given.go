package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/chorus/chorus/metric"
)

// Given is a file of summaries that were made elsewhere.
type Given struct {
	name    string
	cases   []metric.Case
	lines   []int
	systems []string // of each case; empty where the file does not say
}

// A judged summary may say which of the references' content units it has.
type judged struct {
	Summary *string   `json:"summary"`
	Present []verdict `json:"present"`
}

// A verdict is written as true and false, or as 1 and 0.
type verdict bool

func (v *verdict) UnmarshalJSON(text []byte) error {
	switch string(text) {
	case "1", "true":
		*v = true
	case "0", "false":
	default:
		return errors.New("not 0 or 1")
	}
	return nil
}

type givenLine struct {
	judged
	System     string            `json:"system"`
	Systems    map[string]judged `json:"systems"`
	References texts             `json:"references"`
	Reference  texts             `json:"reference"`
	Weights    []int             `json:"weights"`
}

// ReadGiven reads lines of {"summary", "references"}. A line may name its
// "system", or hold the summaries of several under "systems".
func ReadGiven(name string, content []byte) (*Given, error) {
	records, err := decodeLines[givenLine](name, content)
	if err != nil {
		return nil, err
	}
	given := &Given{name: name}
	for _, record := range records {
		line := record.value
		if len(line.Systems) == 0 {
			err = given.add(record, line.System, line.judged)
		}
		for _, system := range slices.Sorted(maps.Keys(line.Systems)) {
			err = cmp.Or(err, given.add(record, system, line.Systems[system]))
		}
		if err != nil {
			return nil, atLine(name, record.line, err)
		}
	}
	if len(given.cases) == 0 {
		return nil, fmt.Errorf(`%s is empty; it needs lines of {"summary": "...", "references": ["..."]}`, name)
	}
	return given, nil
}

func (g *Given) add(record numbered[givenLine], system string, summary judged) error {
	line := record.value
	if summary.Summary == nil {
		return errors.New(`there is no "summary"; to make summaries of documents and score them, use chorus eval`)
	}
	c := metric.Case{Summary: *summary.Summary, References: append(line.References, line.Reference...)}
	if len(c.References) == 0 {
		return errors.New(`there are no "references" to score the summary against`)
	}
	if line.Weights != nil && len(line.Weights) != len(summary.Present) {
		return fmt.Errorf(`"weights" has %d content units and "present" has %d`, len(line.Weights), len(summary.Present))
	}
	for i, present := range summary.Present {
		c.Units = append(c.Units, metric.Unit{Present: bool(present)})
		if line.Weights != nil {
			c.Units[i].Weight = line.Weights[i]
		}
	}
	g.cases, g.lines, g.systems = append(g.cases, c), append(g.lines, record.line), append(g.systems, system)
	return nil
}

// Judged reports whether every summary says which content units it has.
func (g *Given) Judged() bool {
	return !slices.ContainsFunc(g.cases, func(c metric.Case) bool { return len(c.Units) == 0 })
}

// Score scores all the summaries together, and each system's on their own.
func (g *Given) Score(ctx context.Context, opts metric.Options) (*Scores, error) {
	results, err := metric.Evaluate(ctx, g.cases, opts)
	if bad, ok := errors.AsType[*metric.CaseError](err); ok {
		return nil, atLine(g.name, g.lines[bad.Index], bad.Err)
	} else if err != nil {
		return nil, err
	}
	scores := &Scores{given: g, all: results, bySystem: map[string][]metric.Result{}}
	cases := map[string][]metric.Case{}
	for i, system := range g.systems {
		if system != "" {
			cases[system] = append(cases[system], g.cases[i])
		}
	}
	// Scored again, not averaged, because BLEU is not a mean.
	for system, own := range cases {
		if scores.bySystem[system], err = metric.Evaluate(ctx, own, opts); err != nil {
			return nil, err
		}
	}
	return scores, nil
}
