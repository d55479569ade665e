package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/eval"
)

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
	systems, err := parseSystems(c.Options, cli.Model.Vars())
	if err != nil {
		return err
	}
	return c.run(std, c.Sets, c.Summaries, func(protocol eval.Protocol, summaries io.Writer) (found finding, err error) {
		protocol.Seed = c.BootstrapSeed
		// A bad last file should not cost the time of all the others.
		sets := make([]*eval.Set, len(c.Sets))
		for i, path := range c.Sets {
			if sets[i], err = eval.ReadSet(path, std.in); err != nil {
				return found, err
			}
		}
		loader := newModelLoader(std, c.Quiet)
		for i := range systems {
			if err := loader.load(ctx, &systems[i].Options); err != nil {
				return found, err
			}
		}
		comparisons := make([]*eval.Comparison, len(sets))
		for i, set := range sets {
			if comparisons[i], err = eval.Compare(ctx, set, systems, protocol); err != nil {
				return found, err
			}
			if c.Classes {
				comparisons[i].Classify()
			}
			if err := comparisons[i].WriteSummaries(summaries); err != nil {
				return found, err
			}
			found.tables = append(found.tables, comparisons[i].Tables(c.Statistic)...)
		}
		found.value = map[string]any{"sets": comparisons}
		return found, nil
	})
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
			return nil, usageError{fmt.Errorf("in --method %s: %w", name, err)}
		}
		check := system.Options
		if check.Method == eval.Oracle {
			check.Method = ""
		}
		if err := checkOptions(check); err != nil {
			return nil, err
		}
		systems = append(systems, system)
	}
	return systems, nil
}

// override sets options from "flag=value" settings, as the flags themselves would.
func override(opts *chorus.Options, settings []string, vars kong.Vars) error {
	flags := kong.Must(opts, kong.NoDefaultHelp(), vars, codebookFlags).Model.Flags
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
