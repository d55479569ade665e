// Package report writes summaries, comparisons and changes,
// for people and for programs.
//
// A Writer takes groups one at a time, in name order, and the overall summary
// last. JSON, JSON Lines and CSV pass each group straight on. Text, Markdown
// and HTML open with the overall summary and put large groups first, so they
// hold what they have drawn until Close.
//
// Users' text is never trusted: each format has one function that all of it
// passes through, and that keeps it text.
package report

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/term"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/column"
	"github.com/chorus/chorus/internal/mask"
	"github.com/chorus/chorus/internal/typeset"
)

// A Format is a kind of output.
type Format string

// The formats.
const (
	Text     Format = "text"
	JSON     Format = "json"
	JSONL    Format = "jsonl"
	CSV      Format = "csv"
	Markdown Format = "markdown"
	// HTML needs Summary.Evidence to open the reviews behind a count.
	HTML Format = "html"
)

// FormatNamed returns the format that a name or a file's ending stands for, in any case.
func FormatNamed(name string) Format {
	switch name = strings.ToLower(name); name {
	case "md":
		return Markdown
	case "htm":
		return HTML
	case "ndjson":
		return JSONL
	}
	return Format(name)
}

// Check reports a name that is not one of the formats.
func (f Format) Check() error {
	switch f {
	case Text, JSON, JSONL, CSV, Markdown, HTML:
		return nil
	}
	return fmt.Errorf("the format must be text, json, jsonl, csv, markdown or html, not %q", string(f))
}

// Options shape the formats that people read. The zero value is plain and whole.
type Options struct {
	typeset.Terminal
	// Limit keeps text and Markdown to the largest groups; 0 shows all.
	Limit int
	// HeldBytes is how much of what waits for Close stays in memory. The rest
	// goes to temporary files; 0 uses none.
	HeldBytes int
	// NameFiles puts the file beside each row, for a run over several files.
	NameFiles bool
	// Unmasked leaves what package mask hides in HTML and Markdown.
	Unmasked bool
	// Masked hides it in the other formats of a summary or a comparison too.
	Masked bool
	// Selection, unless nil, is what filters kept of the input. It is not read before the first group.
	Selection *column.Selection
	// Title heads an HTML report, and is most often the input's name.
	Title string
	// GroupBy is the column that the user chose to group by, if any.
	GroupBy string
	// Grouped says that the records have groups, so that those with none are a remainder.
	Grouped bool
	// Polarity keeps text and Markdown to the quotes of one polarity.
	Polarity chorus.Polarity
	// Costs has text and Markdown say what each complaint costs in rating.
	Costs bool

	// masks says that the format being written is masked.
	masks bool
}

// In returns the options for writing a format.
func (o Options) In(format Format) Options {
	o.masks = !o.Unmasked && (o.Masked || format == HTML || format == Markdown)
	return o
}

// Masker returns what hides the customers in a format that is masked.
func (o Options) Masker() mask.Masker { return mask.Masker{Off: o.Unmasked, NameFiles: o.NameFiles} }

// noun says what a group is. A column that the user chose may be a country or a version.
func (o Options) noun() string {
	if o.GroupBy == "" || strings.Contains(strings.ToLower(o.GroupBy), "product") {
		return "product"
	}
	return "group"
}

const terminalGroups = 20

// BufferSize is that of a Writer's output.
const BufferSize = 64 << 10

// OptionsFor returns the options that suit w: wrapped, coloured and limited to
// the largest groups in a terminal, and the zero value anywhere else.
func OptionsFor(w io.Writer) Options {
	file, ok := w.(*os.File)
	if !ok {
		return Options{}
	}
	columns, _, err := term.GetSize(int(file.Fd()))
	if err != nil {
		return Options{}
	}
	if columns == 0 {
		columns = 80
	}
	return Options{
		Width: min(max(columns, typeset.MinWidth), typeset.MaxWidth),
		Color: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && takesEscapes(file),
		Limit: terminalGroups,
	}
}

// TitleOf names a report after its input files, without their folders.
func TitleOf(files []string) string {
	const named = 3
	var names []string
	for _, file := range files[:min(len(files), named)] {
		if file != "-" {
			names = append(names, filepath.Base(file))
		}
	}
	if len(files) > named {
		names = append(names, "and "+typeset.Thousands(len(files)-named)+" more")
	}
	return strings.Join(names, ", ")
}

// A Writer writes one run. Its output is whole only after Close.
type Writer interface {
	// Group takes the next group, and keeps no reference to it.
	Group(chorus.Summary) error
	// Close takes the summary of all groups, which may be nil, and flushes.
	Close(overall *chorus.Summary) error
}

// New returns a Writer of summaries.
func New(w io.Writer, format Format, opts Options) (Writer, error) {
	out, opts := bufio.NewWriterSize(w, BufferSize), opts.In(format)
	switch format {
	case Text:
		return opts.masking(newDigest(out, &textPage{Options: opts}, opts)), nil
	case Markdown:
		d := newDigest(out, &markdownPage{Options: opts}, opts)
		d.hasRoom = true
		return d, nil
	case HTML:
		return newHTMLReport(out, opts), nil
	case JSON:
		return opts.masking(jsonSummaries{NewJSONList(out, "groups", opts)}), nil
	case JSONL:
		return opts.masking(jsonSummaries{NewJSONLines(out, opts)}), nil
	case CSV:
		return opts.masking(newCSVSummaries(out, opts)), nil
	}
	return nil, format.Check()
}

// A maskingWriter masks for a format that does not do so itself.
type maskingWriter struct {
	next   Writer
	masker mask.Masker
}

func (o Options) masking(w Writer) Writer {
	if !o.masks {
		return w
	}
	return maskingWriter{w, o.Masker()}
}

func (m maskingWriter) Group(group chorus.Summary) error {
	return m.next.Group(*m.masker.Summary(&group))
}

func (m maskingWriter) Close(overall *chorus.Summary) error {
	if overall != nil {
		overall = m.masker.Summary(overall)
	}
	return m.next.Close(overall)
}

// Write gives a whole report to a Writer, and closes it.
func Write(w Writer, result *chorus.Report) error {
	for _, group := range result.Groups {
		if err := w.Group(group); err != nil {
			return err
		}
	}
	return w.Close(result.Overall)
}
