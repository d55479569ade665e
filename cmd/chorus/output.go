package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/chorus/chorus/internal/atomicfile"
	"github.com/chorus/chorus/internal/report"
)

// output is the flags that say where a result goes, and in what form.
type output struct {
	Format   report.Format `group:"Output" placeholder:"NAME" help:"One of text, json, jsonl, csv, markdown and html (default: by the ending of --out, or text)."`
	Out      string        `short:"o" group:"Output" placeholder:"FILE" help:"Write to this file, whole or not at all."`
	All      bool          `group:"Output" help:"Show every product in a terminal, not only the 20 largest."`
	Unmasked bool          `group:"Output" help:"Leave e-mail addresses and phone numbers in HTML and Markdown."`
}

func (o *output) format() report.Format {
	var implied report.Format
	switch ending := strings.ToLower(filepath.Ext(o.Out)); ending {
	case ".json", ".jsonl", ".csv", ".html":
		implied = report.Format(ending[1:])
	case ".md":
		implied = report.Markdown
	}
	return cmp.Or(report.Format(strings.ToLower(string(o.Format))), implied, report.Text)
}

func (o *output) style(w io.Writer) report.Options {
	style := report.OptionsFor(w)
	style.Unmasked = o.Unmasked
	if o.All {
		style.Limit = 0
	}
	return style
}

// write calls produce with the place for the result, which is none of inputs.
func (o *output) write(std streams, inputs []string, produce func(io.Writer) error) error {
	if o.Out == "" || o.Out == "-" {
		return produce(std.out)
	}
	if target, err := os.Stat(o.Out); err == nil && target.Mode().IsRegular() {
		for _, input := range inputs {
			if holds(input, o.Out) {
				return usageError{fmt.Errorf("writing to %s would overwrite the input %s", o.Out, input)}
			}
		}
	}
	return atomicfile.Write(o.Out, produce)
}

// holds reports whether path is the file input, or lies in the folder input.
func holds(input, path string) bool {
	outer, err := os.Stat(input)
	if err != nil {
		return false
	}
	for path, _ = filepath.Abs(path); path != filepath.Dir(path); path = filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil && os.SameFile(info, outer) {
			return true
		}
	}
	return false
}
