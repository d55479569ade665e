// Package input reads review exports as documents: CSV, workbooks, JSON, Parquet
// or plain text, in files or folders. It finds the format, the encoding and the columns.
//
// [Read] does it all in one call. [Open] is for input that may not fit in memory.
//
// Open reads the whole input once and settles its encoding, columns, rating
// scale and date order from totals, so that no choice depends on the order of
// the rows and a damaged file fails before any work is done. The rows of a
// small input are kept from that pass; a large one is streamed a second time.
package input

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/column"
	"github.com/chorus/chorus/internal/convert"
	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/phrase"
	"github.com/chorus/chorus/internal/source"
)

// An Input is a set of files whose columns are settled. It is not safe for
// concurrent use.
type Input struct {
	// Layouts has an entry for each distinct set of columns, in file order.
	Layouts []*Layout
	// Scale is that of the ratings, for chorus.Options.RatingScale. It is zero if there are none.
	Scale chorus.Scale
	// Records counts the rows that are not blank, before any filter.
	Records int
	// Selection is nil unless there are filters. Its Rows are known once Documents has ended.
	Selection *Selection

	files    []*file
	filter   convert.Filter
	fields   bool
	set      *source.Set
	notes    []string
	filtered int
	undated  int
	skipped  int
	groups   convert.Spellings
}

// A Layout is the columns that some files share.
type Layout struct {
	Files []string `json:"files"`
	Names []string `json:"names"`
	// Sheets are all those of a workbook, and Plain is how text with no columns was cut: lines, paragraphs or document.
	Sheets []string `json:"sheets,omitempty"`
	Plain  string   `json:"plain,omitempty"`
	// Preview holds the first few rows, with a shortened cell for each name.
	Preview [][]string `json:"preview"`
	// Columns are those of the first file. Another may have its own order of dates or scale.
	Columns Columns `json:"columns"`

	files []*file
	// profiles are the columns' totals over all the files, by name.
	profiles map[string]*column.Profile
}

// Columns name the column that has each role: Title, Text, Group, Rating, Date and ID.
type Columns = column.Columns

// A Selection is the filters Where, Since and Until, and the Rows that they kept Of all.
type Selection = column.Selection

// An Upload is a file in memory: its Name, which labels the documents and hints at the format, and its Data.
type Upload = source.Upload

// An Export is all that Read found.
type Export struct {
	Documents []chorus.Document
	// Scale is that of the ratings, for chorus.Options.RatingScale. It is zero if there are none.
	Scale chorus.Scale
	// Notes name the columns chosen, and then what was passed over or not understood.
	Notes []string
}

// Read returns the documents in some files or folders.
func Read(ctx context.Context, opts Options, paths ...string) (Export, error) {
	in, err := Open(ctx, paths, os.Stdin, opts)
	if err != nil {
		return Export{}, err
	}
	documents, err := in.All(ctx)
	if err = errors.Join(err, in.Close()); err != nil {
		return Export{}, err
	}
	return Export{documents, in.Scale, append([]string{in.String()}, in.Notes()...)}, nil
}

// Open reads files, folders and "-", which stands for stdin. The caller must
// Close the Input.
func Open(ctx context.Context, paths []string, stdin io.Reader, opts Options) (*Input, error) {
	if err := opts.Check(); err != nil {
		return nil, err
	}
	set, err := source.Open(ctx, paths, stdin, opts.reading())
	if err != nil {
		return nil, err
	}
	return open(ctx, set, opts)
}

// OpenUploads is Open for files in memory. The caller must Close the Input.
func OpenUploads(ctx context.Context, uploads []Upload, opts Options) (*Input, error) {
	if err := opts.Check(); err != nil {
		return nil, err
	}
	set, err := source.OpenUploads(ctx, uploads, opts.reading())
	if err != nil {
		return nil, err
	}
	return open(ctx, set, opts)
}

func open(ctx context.Context, set *source.Set, opts Options) (*Input, error) {
	in := &Input{set: set, notes: set.Notes, fields: opts.Fields}
	in.filter, _ = opts.filter() // Check has passed.
	asked := opts.request()
	for _, source := range set.Files {
		in.files = append(in.files, &file{source: source, name: source.Name, group: source.Stem, asked: asked})
	}
	err := in.survey(ctx)
	if err == nil && opts.Sheet != "" && !slices.ContainsFunc(in.files, func(f *file) bool { return f.source.Layout == format.Sheet }) {
		err = format.InFile(in.files[0].name, errors.New("this is not an xlsx workbook, so it has no sheets; leave out --sheet"))
	}
	if err == nil {
		if err = in.settle(ctx, asked); err != nil {
			err = &UnsettledError{in.Layouts, err}
		}
	}
	if err != nil {
		return nil, errors.Join(err, in.Close())
	}
	in.Selection = convert.Selection(opts.Where, opts.Since, opts.Until, 0, in.Records)
	return in, nil
}

// survey profiles every file, and sorts the files into layouts.
func (in *Input) survey(ctx context.Context) error {
	var (
		group    errgroup.Group
		lock     sync.Mutex
		room     atomic.Int64
		failed   atomic.Bool
		layouts  = map[string]*Layout{}
		failures = make([]error, len(in.files))
	)
	room.Store(in.files[0].source.Limits.KeptBytes)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, f := range in.files {
		if failed.Load() {
			break
		}
		group.Go(func() error {
			profiles, err := f.survey(ctx, &room)
			if err != nil {
				// Spark writes parts with no rows, and a quiet week's export has none.
				if failures[i] = format.InFile(f.name, err); hasNoRows(err) {
					return nil
				}
				failed.Store(true)
				return err
			}
			// Its rows are those of an export, which would count twice.
			if f.annotated = f.source.Listed && len(in.files) > 1 && f.isAnnotated(); f.annotated {
				f.dropKept(&room)
				return nil
			}
			key := phrase.QuoteAll(slices.Sorted(slices.Values(f.names)), "") + f.source.RecordsPath
			lock.Lock()
			defer lock.Unlock()
			if f.layout = layouts[key]; f.layout == nil {
				f.layout = &Layout{profiles: map[string]*column.Profile{}}
				layouts[key] = f.layout
			}
			for j, name := range f.names {
				if total := f.layout.profiles[name]; total != nil {
					total.Merge(profiles[j])
				} else {
					f.layout.profiles[name] = profiles[j]
				}
			}
			return nil
		})
	}
	if group.Wait() != nil {
		// The first in file order, not in time, so that every run says the same.
		return failures[slices.IndexFunc(failures, func(err error) bool { return err != nil && !hasNoRows(err) })]
	}
	if err := in.dropUnread(failures); err != nil {
		return err
	}
	for _, f := range in.files {
		in.Records += f.records
		in.notes = append(in.notes, f.notes...)
		if f.layout.files == nil {
			f.layout.Names, f.layout.Preview = f.names, f.preview
			f.layout.Plain = string(f.source.Plain)
			in.Layouts = append(in.Layouts, f.layout)
		}
		for _, sheet := range f.source.Sheets {
			if !slices.Contains(f.layout.Sheets, sheet) {
				f.layout.Sheets = append(f.layout.Sheets, sheet)
			}
		}
		f.layout.files = append(f.layout.files, f)
		f.layout.Files = append(f.layout.Files, f.name)
	}
	return nil
}

// dropUnread lets go of the files that have no layout, and says why. It fails if none is left.
func (in *Input) dropUnread(failures []error) (err error) {
	var empty []string
	for i, f := range in.files {
		if f.annotated {
			in.notes = append(in.notes, phrase.Printable(f.name)+": skipped, since chorus annotate wrote it")
			err = cmp.Or(err, format.InFile(f.name, errors.New("chorus annotate wrote this file, so it is read only when it is named")))
		} else if failures[i] != nil {
			empty, err = append(empty, f.name), cmp.Or(err, failures[i])
		}
	}
	if in.files = slices.DeleteFunc(in.files, func(f *file) bool { return f.layout == nil }); len(in.files) == 0 {
		return err
	}
	if empty != nil {
		in.notes = append(in.notes, fmt.Sprintf("skipped %s with no rows, such as %q", phrase.Plural(len(empty), "file"), empty[0]))
	}
	return nil
}

func hasNoRows(err error) bool {
	return errors.Is(err, format.ErrEmpty) || errors.Is(err, errOnlyHeader)
}

// settle chooses each file's columns and the run's rating scale.
func (in *Input) settle(ctx context.Context, asked column.Request) error {
	tables := make([]column.Table, len(in.Layouts))
	for i, layout := range in.Layouts {
		first := layout.files[0]
		tables[i] = column.Table{Records: first.source.RecordsPath, Headerless: first.headerless, Unordered: first.source.Layout == format.Records}
		for _, f := range layout.files {
			tables[i].Files = append(tables[i].Files, f.again(ctx))
		}
		for _, name := range layout.Names {
			tables[i].Profiles = append(tables[i].Profiles, layout.profiles[name])
		}
		layout.profiles = nil
	}
	choice, err := column.Choose(tables, asked)
	if err != nil {
		return err
	}
	in.Scale, in.notes = choice.Scale, append(in.notes, choice.Notes...)
	for i, layout := range in.Layouts {
		layout.Columns = choice.Columns[i][0]
		for j, f := range layout.files {
			f.columns = choice.Columns[i][j]
		}
	}
	return nil
}

// Documents yields the rows that pass the filters, in file order, and stops at
// the first error. It may be called again.
func (in *Input) Documents(ctx context.Context) iter.Seq2[chorus.Document, error] {
	return func(yield func(chorus.Document, error) bool) {
		in.filtered, in.undated, in.skipped = 0, 0, 0
		in.groups = convert.Spellings{}
		in.set.ResetProgress()
		for _, f := range in.files {
			c := convert.New(f.names, f.columns, in.filter)
			c.File, c.Stem, c.Kept, c.Groups = f.name, f.group, f.kept != nil, in.groups
			if in.fields {
				c.KeepFields(f.names)
			}
			err := f.rows(ctx, c.Visitor(yield))
			f.kept = nil
			in.filtered += c.Filtered
			in.undated += c.Undated
			in.skipped += c.Skipped
			if err != nil {
				if !errors.Is(err, format.ErrStop) {
					yield(chorus.Document{}, format.InFile(f.name, err))
				}
				return
			}
		}
		if in.Selection != nil {
			in.Selection.Rows = in.Records - in.filtered - in.skipped
		}
		if in.filtered > 0 && in.filtered+in.skipped == in.Records {
			var sources []convert.Source
			for _, f := range in.files {
				sources = append(sources, convert.Source{File: f.again(ctx), Columns: f.columns})
			}
			yield(chorus.Document{}, in.filter.WhyNoneLeft(sources, in.Records))
		}
	}
}

// Files counts the files that have rows, those in folders and archives among them.
func (in *Input) Files() int { return len(in.files) }

// Grouped reports whether any rows are grouped by a column.
func (in *Input) Grouped() bool {
	return slices.ContainsFunc(in.Layouts, func(l *Layout) bool { return l.Columns.Group != "" })
}

// All collects Documents.
func (in *Input) All(ctx context.Context) ([]chorus.Document, error) {
	var docs []chorus.Document
	if in.filter.KeepsAll() {
		docs = make([]chorus.Document, 0, in.Records)
	}
	for doc, err := range in.Documents(ctx) {
		if err != nil {
			return nil, err
		}
		docs = append(docs, doc)
	}
	return docs, nil
}

// Notes returns what the user should be told, a line each: files and rows
// passed over, values not understood and, after Documents, rows filtered out.
func (in *Input) Notes() []string {
	notes := slices.Concat(in.notes, in.groups.Notes(), convert.SkippedNote(in.skipped))
	if in.filtered > 0 {
		note := convert.LeftOut(in.filtered, in.Selection)
		if in.undated > 0 {
			note += fmt.Sprintf(", %d of them for having no date", in.undated)
		}
		notes = append(notes, note)
	}
	return notes
}

// String names the columns chosen, in one line unless files differ in them.
func (in *Input) String() string {
	var choices []string
	files := map[string][]string{}
	for _, f := range in.files {
		choice := f.columns.String()
		if files[choice] == nil {
			choices = append(choices, choice)
		}
		files[choice] = append(files[choice], f.name)
	}
	if len(choices) > 1 {
		for i, choice := range choices {
			where := phrase.Printable(files[choice][0])
			if more := len(files[choice]) - 1; more > 0 {
				where += fmt.Sprintf(" and %d more", more)
			}
			choices[i] = choice + " in " + where
		}
	}
	return strings.Join(choices, "\n")
}

// Close lets go of the kept rows, and removes the temporary copy of a large
// stream. It may be called again.
func (in *Input) Close() error {
	for _, f := range in.files {
		f.kept = nil
	}
	return in.set.Close()
}
