package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/codebook"
	"github.com/chorus/chorus/input"
	"github.com/chorus/chorus/internal/groupname"
	"github.com/chorus/chorus/internal/report"
)

type compareCommand struct {
	Files []string `arg:"" name:"file" help:"As for summarize. Two with no --a are compared with each other."`
	A     []string `name:"a" group:"Sides" sep:"none" placeholder:"SIDE" help:"A product, a segment (FIELD=VALUE) or a period (FROM..UNTIL). Repeat it to narrow the side."`
	B     []string `name:"b" group:"Sides" sep:"none" placeholder:"SIDE" help:"The other side (default: all the rest)."`

	Input          input.Options     `embed:""`
	RatingScale    chorus.Scale      `group:"Input" placeholder:"LOW-HIGH" help:"The scale of the ratings, as for summarize."`
	Points         *int              `group:"Themes" placeholder:"N" help:"The most important complaints to show, with half as many praises (default 5). Any other point that differs is shown too."`
	Themes         *int              `group:"Themes" placeholder:"N" help:"Themes to find in both sides together (default 8)."`
	Keywords       map[string]string `group:"Themes" placeholder:"THEME=WORD,..." help:"A theme of your own and the words or phrases that mark it. Repeatable."`
	Codebook       *codebook.Book    `group:"Themes" placeholder:"BOOK" help:"Compare on all the points of this codebook too."`
	StopWords      []string          `group:"Themes" placeholder:"WORD" help:"More words to ignore in themes."`
	SentimentModel string            `group:"Themes" placeholder:"NAME" help:"A sentiment model in place of the built-in one, as for summarize."`
	output
	Quiet bool `short:"q" group:"Output" help:"Say nothing on standard error but errors."`

	// stdin is kept, because each side's filters read the input again.
	stdin []byte
}

func (compareCommand) Help() string {
	return `Both sides are counted on the same points and themes, and the differences that are more
than chance are named.

Examples:

  chorus compare ours.csv theirs.csv
  chorus compare reviews.csv --a "Kindle Oasis" --b "Kindle Voyage"
  chorus compare reviews.csv --a 2024-01..2024-03 --b 2024-04..
  chorus compare reviews.csv --a version=4.1 --b version=4.2 --where country=DE`
}

func (c *compareCommand) Run(ctx context.Context, std streams) error {
	if len(c.A) == 0 && (len(c.Files) != 2 || len(c.B) > 0) {
		return usageError{errors.New("say what to compare: give two files, or --a SIDE and --b SIDE (see chorus compare --help)")}
	}
	if err := cmp.Or(c.Input.Check(), c.format().Check()); err != nil {
		return usageError{err}
	}
	return c.write(std, c.Files, func(w io.Writer) (err error) {
		if slices.Contains(c.Files, "-") {
			if c.stdin, err = io.ReadAll(std.in); err != nil {
				return err
			}
		}
		a, b, scale, err := c.sides(ctx, std)
		if err != nil {
			return err
		}
		opts := chorus.Options{
			Points: c.Points, Themes: c.Themes, Keywords: c.Keywords, Codebook: c.Codebook,
			StopWords: c.StopWords, SentimentModel: c.SentimentModel, RatingScale: scale,
		}
		if err := newModelLoader(std, c.Quiet).load(ctx, &opts); err != nil {
			return err
		}
		summarizer, err := chorus.New(opts)
		if err != nil {
			return err
		}
		comparison, err := summarizer.Compare(ctx, a, b)
		if err != nil {
			return err
		}
		return report.WriteComparison(w, comparison, c.format(), c.style(w))
	})
}

func (c *compareCommand) read(ctx context.Context, files []string, opts input.Options) ([]chorus.Document, *input.Input, error) {
	opts.Scale = c.RatingScale
	export, err := input.Open(ctx, files, bytes.NewReader(c.stdin), opts)
	if err != nil {
		return nil, nil, err
	}
	defer export.Close()
	documents, err := export.All(ctx)
	return documents, export, err
}

func (c *compareCommand) sides(ctx context.Context, std streams) (a, b chorus.Side, scale chorus.Scale, err error) {
	all, export, err := c.read(ctx, c.Files, c.Input)
	if err != nil {
		return a, b, scale, err
	}
	std.say(c.Quiet, export.String())
	std.say(c.Quiet, export.Notes()...)
	a.Name, b.Name = strings.Join(c.A, ", "), cmp.Or(strings.Join(c.B, ", "), "All the rest")
	var inA, inB selection
	if len(c.A) == 0 {
		a.Name, b.Name = c.Files[0], c.Files[1]
		inA, err = c.selectRows(ctx, c.Files[:1], c.Input)
	} else if inA, err = c.selectSide(ctx, all, c.A); err == nil && len(c.B) > 0 {
		inB, err = c.selectSide(ctx, all, c.B)
	}
	if err != nil {
		return a, b, scale, err
	}
	for _, document := range all {
		switch first := inA(document); {
		case first && inB != nil && inB(document):
			return a, b, scale, fmt.Errorf("%s: row %d is on both sides; choose two that do not overlap", document.File, document.Row)
		case first:
			a.Documents = append(a.Documents, document)
		case inB == nil || inB(document):
			b.Documents = append(b.Documents, document)
		}
	}
	return a, b, export.Scale, nil
}

// A selection says whether a document is on a side.
type selection func(chorus.Document) bool

// selectSide reads the terms of --a or --b. Of several products any will do.
func (c *compareCommand) selectSide(ctx context.Context, all []chorus.Document, terms []string) (selection, error) {
	known := productsIn(all)
	products, filters := map[string]bool{}, c.Input
	filters.Where, filters.Since, filters.Until = nil, "", ""
	for _, term := range terms {
		switch since, until, isPeriod := strings.Cut(term, ".."); {
		case known[groupname.Trim(term)] != nil:
			products[groupname.Trim(term)] = true
		case known[groupname.Key(term)] != nil:
			products[groupname.Key(term)] = true
		case strings.ContainsAny(term, "=<>"):
			filters.Where = append(filters.Where, term)
		case isPeriod:
			filters.Since, filters.Until = since, until
		default:
			key, err := productLike(term, known)
			if err != nil {
				return nil, err
			}
			products[key] = true
		}
	}
	named := func(d chorus.Document) bool {
		return len(products) == 0 || products[groupname.KeyOf(d.Group, d.GroupIsID)]
	}
	if len(filters.Where) == 0 && filters.Since+filters.Until == "" {
		return named, nil
	}
	passes, err := c.selectRows(ctx, c.Files, filters)
	if err != nil {
		return nil, fmt.Errorf("side %q: %w", strings.Join(terms, ", "), err)
	}
	return func(d chorus.Document) bool { return named(d) && passes(d) }, nil
}

// selectRows selects the rows that reading files with opts would give.
func (c *compareCommand) selectRows(ctx context.Context, files []string, opts input.Options) (selection, error) {
	documents, _, err := c.read(ctx, files, opts)
	// In nested JSON the reviews of one record share a row.
	type row struct {
		file, text string
		number     int
	}
	rows := make(map[row]bool, len(documents))
	for _, d := range documents {
		rows[row{d.File, d.Text, d.Row}] = true
	}
	return func(d chorus.Document) bool { return rows[row{d.File, d.Text, d.Row}] }, err
}

// productsIn returns the spellings of each product, by its key.
func productsIn(documents []chorus.Document) map[string]groupname.Spellings {
	products := map[string]groupname.Spellings{}
	for _, document := range documents {
		key := groupname.KeyOf(document.Group, document.GroupIsID)
		if products[key] == nil {
			products[key] = groupname.Spellings{}
		}
		products[key].Add(document.Group)
	}
	return products
}

// productLike returns the key of the one product that is, or else holds, the given words in any case.
func productLike(words string, products map[string]groupname.Spellings) (string, error) {
	const listed = 10
	var names, like, same []string
	keys, wanted := map[string]string{}, groupname.Fold(words)
	for _, key := range slices.Sorted(maps.Keys(products)) {
		name, folded := products[key].Commonest(), groupname.Fold(key)
		keys[name] = key
		if names = append(names, name); folded == wanted {
			same = append(same, name)
		} else if strings.Contains(folded, wanted) {
			like = append(like, name)
		}
	}
	if same != nil {
		like = same
	}
	switch len(like) {
	case 0:
		return "", fmt.Errorf("%q is not FIELD=VALUE, FROM..UNTIL or a product, such as %q", words, names[:min(len(names), listed)])
	case 1:
		return keys[like[0]], nil
	}
	return "", fmt.Errorf("%q is in the names of %d products; give more of one, such as %q", words, len(like), like[:min(len(like), listed)])
}
