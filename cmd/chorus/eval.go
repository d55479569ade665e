package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/google/renameio/v2"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/eval"
	"github.com/chorus/chorus/internal/report"
	"github.com/chorus/chorus/metric"
)

// experimenting is the flags of every command that runs methods on a set.
type experimenting struct {
	chorus.Options
	ReferenceLength eval.Unit `group:"Length" enum:",sentences,words" default:"" placeholder:"UNIT" help:"Make each summary as long as its references, in sentences or in words."`
	scoring
	Statistic eval.Statistic `group:"Scoring" enum:"f1,recall,precision" default:"f1" help:"What tables compare: f1, recall or precision. JSON has all three."`
	Format    report.Format  `group:"Output" enum:"text,markdown,json" default:"text" help:"One of text, markdown and json."`
}

func (f *experimenting) protocol() (eval.Protocol, error) {
	scoring, err := f.options(f.Workers)
	switch {
	case err != nil:
	case slices.Contains(scoring.Measures, metric.PyramidScore):
		err = usageError{errors.New("pyramid needs people's judgments of each summary; give them to chorus score")}
	case f.ReferenceLength != "" && (f.Sentences != 0 || f.Words != 0 || f.Ratio != 0):
		err = usageError{errors.New("--reference-length sets the length, so leave out --sentences, --words and --ratio")}
	}
	return eval.Protocol{ReferenceLength: f.ReferenceLength, Scoring: scoring}, err
}

// write writes a result as JSON, or else its tables.
func (f *experimenting) write(out io.Writer, result any, tables []*report.Table) error {
	if f.Format == report.JSON {
		return eval.WriteJSON(out, result)
	}
	drawn := make([]string, len(tables))
	for i, table := range tables {
		drawn[i] = table.Draw(f.Format)
	}
	_, err := io.WriteString(out, strings.Join(drawn, "\n"))
	return err
}

type evalCommand struct {
	Sets []string `arg:"" name:"set" help:"Lines of {\"id\", \"documents\", \"references\"}, or DialogSum, Reddit-TIFU, WikiHow or Opinosis as published."`
	experimenting
	Classes       bool   `group:"Scoring" help:"Break the results down by the length of the documents, C1 to C5."`
	BootstrapSeed uint64 `group:"Scoring" placeholder:"N" help:"Seed of the bootstrap intervals."`
	Summaries     string `group:"Output" placeholder:"FILE" help:"Also write every summary, as lines that chorus score reads."`
}

func (*evalCommand) Help() string {
	return `--method takes a list here, and each is compared with the first. "oracle" picks the sentences
that match the references best. Flags after a colon apply to one method alone:

    chorus eval cases.jsonl --words 60 --method consensus,textrank,textrank:similarity=cosine,oracle`
}

func (c *evalCommand) Run(ctx context.Context, std streams, cli *kong.Context) error {
	protocol, err := c.protocol()
	if err != nil {
		return err
	}
	protocol.Seed = c.BootstrapSeed
	systems, err := parseSystems(c.Options, cli.Model.Vars())
	if err != nil {
		return usageError{err}
	}
	// A bad last file should not cost the time of all the others.
	sets := make([]*eval.Set, len(c.Sets))
	for i, path := range c.Sets {
		if sets[i], err = eval.ReadSet(path, std.in); err != nil {
			return err
		}
	}
	var comparisons []*eval.Comparison
	var tables []*report.Table
	for _, set := range sets {
		comparison, err := eval.Compare(ctx, set, systems, protocol)
		if err != nil {
			return err
		}
		if c.Classes {
			comparison.Classify()
		}
		comparisons, tables = append(comparisons, comparison), append(tables, comparison.Tables(c.Statistic)...)
	}
	if c.Summaries != "" {
		var lines bytes.Buffer
		for _, comparison := range comparisons {
			err = cmp.Or(err, comparison.WriteSummaries(&lines))
		}
		if err = cmp.Or(err, renameio.WriteFile(c.Summaries, lines.Bytes(), 0o666)); err != nil {
			return err
		}
	}
	return c.write(std.out, map[string]any{"sets": comparisons}, tables)
}

// parseSystems reads a list of methods such as "lead,textrank:damping=0.5:words=40".
func parseSystems(shared chorus.Options, vars kong.Vars) ([]eval.System, error) {
	var systems []eval.System
	for _, name := range kong.SplitEscaped(cmp.Or(shared.Method, chorus.Methods()[0]), ',') {
		name = strings.TrimSpace(name)
		settings := strings.Split(name, ":")
		system := eval.System{Name: name, Options: shared}
		system.Options.Method = settings[0]
		if err := override(&system.Options, settings[1:], vars); err != nil {
			return nil, fmt.Errorf("in --method %s: %w", name, err)
		}
		check := system.Options
		if check.Method == eval.Oracle {
			check.Method = ""
		}
		if _, err := chorus.New(check); err != nil {
			return nil, err
		}
		systems = append(systems, system)
	}
	return systems, nil
}

// override sets options from "flag=value" settings, as the flags themselves would.
func override(opts *chorus.Options, settings []string, vars kong.Vars) error {
	flags := kong.Must(opts, kong.NoDefaultHelp(), vars).Model.Flags
	isLength := func(setting string) bool {
		return slices.Contains([]string{"sentences", "words", "ratio"}, strings.Split(setting, "=")[0])
	}
	if slices.ContainsFunc(settings, isLength) {
		opts.Sentences, opts.Words, opts.Ratio = 0, 0, 0
	}
	for _, setting := range settings {
		name, value, hasValue := strings.Cut(setting, "=")
		i := slices.IndexFunc(flags, func(flag *kong.Flag) bool { return flag.Name == name || slices.Contains(flag.Aliases, name) })
		if i < 0 {
			return fmt.Errorf("--%s is not a flag of a method", name)
		}
		values := kong.Scan()
		if hasValue {
			values.PushTyped(value, kong.FlagValueToken)
		}
		// A list or a map is shared with the other systems until it is replaced.
		flags[i].Target.SetZero()
		if err := flags[i].Parse(values, flags[i].Target); err != nil {
			return err
		}
	}
	return nil
}
