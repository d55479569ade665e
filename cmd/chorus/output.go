package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/atomicfile"
	"github.com/chorus/chorus/internal/report"
	"github.com/chorus/chorus/internal/source"
)

// output is the flags that say where a result goes, and in what form.
type output struct {
	Format   report.Format `group:"Output" placeholder:"NAME" help:"One of ${formats=text, json, jsonl, csv, markdown and html} (default: from the extension of --out, or text)."`
	Out      string        `short:"o" group:"Output" placeholder:"FILE" help:"Write to this file, atomically."`
	All      bool          `group:"Output" help:"Show every product in a terminal, not only the 20 largest."`
	Unmasked bool          `group:"Output" help:"Leave names, e-mail addresses, and phone, card and account numbers in HTML and Markdown."`
}

// foreignEndings promise formats that are not written.
const foreignEndings = "xlsx xlsm xls ods tsv parquet pdf docx doc odt rtf pptx xml yaml yml png jpg jpeg svg gz zst zip db sqlite"

func (o *output) ending() string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(o.Out), "."))
}

func (o *output) format() report.Format {
	implied := report.FormatNamed(o.ending())
	if implied.Check() != nil {
		implied = report.Text
	}
	return cmp.Or(report.FormatNamed(string(o.Format)), implied)
}

func (o *output) style(w io.Writer) report.Options {
	style := report.OptionsFor(w)
	style.Unmasked = o.Unmasked
	if o.All {
		style.Limit = 0
	}
	return style
}

// write calls produce with the place for the result.
func (o *output) write(std streams, inputs []string, produce func(io.Writer) error) error {
	if o.Format == "" && slices.Contains(strings.Fields(foreignEndings), o.ending()) {
		return usageError{fmt.Errorf("chorus does not write .%s files; end --out in .csv (for spreadsheets), .html (to pass on or print), .md, .json, .jsonl or .txt", o.ending())}
	}
	return writeTo(o.Out, std, inputs, produce)
}

// writeTo calls produce with standard output or a file, which is none of inputs.
// An earlier result in their folder is not one.
func writeTo(path string, std streams, inputs []string, produce func(io.Writer) error) error {
	if path == "" || path == "-" {
		return produce(std.out)
	}
	if target, err := os.Stat(path); err == nil && target.Mode().IsRegular() && target.Size() > 0 {
		for _, input := range inputs {
			if (holds(input, path) || input == "-" && isFile(std.in, target)) && !source.IsOutput(path) {
				return usageError{fmt.Errorf("writing to %s would overwrite the input %s", path, input)}
			}
		}
	}
	return atomicfile.Write(path, produce)
}

// isFile reports whether a shell has redirected a stream from a file.
func isFile(stream io.Reader, file os.FileInfo) bool {
	opened, redirected := stream.(*os.File)
	if !redirected {
		return false
	}
	info, err := opened.Stat()
	return err == nil && os.SameFile(info, file)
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
