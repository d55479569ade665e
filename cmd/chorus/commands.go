package main

import (
	"context"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/chorus/chorus"
)

// A command has a file of its own, with the struct that defines its flags.
type command struct {
	name  string
	flags any
	// help is empty for a command that only chorus itself calls.
	help string
}

func commands() []command {
	return []command{
		{"summarize", new(summarizeCommand), "Say what each product's reviews complain of and praise, with counts."},
		{"sentences", new(sentencesCommand), "List every sentence with its score, sentiment, points and themes, or the rows behind a count."},
		{"changes", new(changesCommand), "Say which complaints and praises are new, rising, falling or over since a date."},
		{"annotate", new(annotateCommand), "Hand back every row with its sentiment, its language and a column for each point."},
		{"compare", new(compareCommand), "Compare two products, periods, segments or files, on their points and themes."},
		{"codebook", new(codebookCommand), "Write the points found as a file to edit, so that --codebook counts your own every week."},
		{"serve", new(serveCommand), "Serve the web page and the HTTP API."},
		{"eval", new(evalCommand), "Run methods on cases with reference summaries, and compare their scores."},
		{"score", new(scoreCommand), "Score given summaries against their references."},
		{"sweep", new(sweepCommand), "Score ecpe-textrank over a grid of its weights, as a table and a heat map."},
		{"train", new(trainCommand), "Train or fine-tune a model into a folder."},
		{"spark", new(sparkCommand), "Summarize on Apache Spark, for more reviews than one machine has time for."},
		{"completion", new(completionCommand), "Print the script that completes commands and flags in a shell."},
		{"spark-worker", new(sparkWorkerCommand), ""},
	}
}

// newParser returns the parser of a command line that starts with first. If
// that names a command the others are left out, since reading all their flags
// would take a tenth of a small run.
func newParser(ctx context.Context, std streams, first string) *kong.Kong {
	options := []kong.Option{
		kong.Name("chorus"), kong.Writers(std.out, std.err),
		kong.Description("What thousands of reviews say, in a few of their own sentences, with the counts to prove it."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 110}),
		kong.Vars{
			"version": version(), "methods": strings.Join(chorus.Methods(), ", "), "similarities": strings.Join(chorus.Similarities(), ", "),
		},
		kong.BindTo(ctx, (*context.Context)(nil)), kong.Bind(std), codebookFlags,
	}
	wanted := commands()
	if index := slices.IndexFunc(wanted, func(c command) bool { return c.name == first }); index >= 0 {
		wanted = wanted[index : index+1]
	}
	for _, c := range wanted {
		var tags []string
		if c.help == "" {
			tags = append(tags, `hidden:""`)
		}
		options = append(options, kong.DynamicCommand(c.name, c.help, "", c.flags, tags...))
	}
	return kong.Must(&struct {
		Version kong.VersionFlag `help:"Print the version."`
	}{}, options...)
}
