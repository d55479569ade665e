package spark

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/input"
	"github.com/chorus/chorus/internal/column"
	"github.com/chorus/chorus/internal/convert"
	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/phrase"
	"github.com/chorus/chorus/internal/value"
)

// A Table is rows that Spark has parsed and shares out among
// processes. Choose and Settle fix its columns, date order and rating scale
// once, so that every process then reads its own rows alike.
type Table struct {
	// Name labels errors.
	Name string `json:"name"`
	// Names are the columns of the rows that the next call is given.
	Names   []string       `json:"names"`
	Options input.Options  `json:"options"`
	Columns column.Columns `json:"columns"`
}

// Choose sets Columns from some of the rows, all but the order of the dates.
func (t *Table) Choose(sample [][]string) error {
	asked, _, err := t.request()
	if err != nil {
		return err
	}
	table := column.Table{Sample: true, Files: []column.File{{Name: t.Name, Names: t.Names, Scan: func(visit format.Visitor) (err error) {
		for i := 0; i < len(sample) && err == nil; i++ {
			err = visit(0, sample[i])
		}
		return err
	}}}}
	for _, name := range t.Names {
		table.Profiles = append(table.Profiles, t.profileOf(name, sample))
	}
	choice, err := column.Choose(table, asked)
	if err == nil {
		t.Columns = choice.Columns
	}
	return t.placed(err)
}

func (t *Table) request() (column.Request, convert.Filter, error) {
	o := t.Options
	filter, err := convert.NewFilter(o.Where, o.Since, o.Until)
	return column.Request{
		Text: o.Text, GroupBy: o.GroupBy, Rating: o.Rating, Date: o.Date, ID: o.ID, DateOrder: o.DateOrder,
		Where: filter.Fields(), NeedDates: filter.HasDates(),
	}, filter, err
}

// SurveyedColumns returns the columns that a Survey and Settle read.
func (t *Table) SurveyedColumns() []string {
	return distinct(append([]string{t.Columns.Rating, t.Columns.Date}, t.Columns.Where...))
}

// UsedColumns returns the columns that Documents reads.
func (t *Table) UsedColumns() []string {
	return distinct(slices.Concat(t.SurveyedColumns(), t.Columns.Text, []string{t.Columns.Title, t.Columns.Group, t.Columns.ID}))
}

func distinct(names []string) []string {
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// A CountedRow stands for Rows of them. Settle finds of a few
// such what it would find of all the rows.
type CountedRow struct {
	Cells []string `json:"cells"`
	Rows  int      `json:"rows"`
}

// A rowKind is all that can bear on Settle, but for the rating's value.
type rowKind struct {
	// fits keeps stray ratings apart from the rest, so that they can be counted.
	fits                            chorus.Scale
	rated, unreadRating, unreadDate bool
	top                             float64
	separator                       byte
	bare, twofold, matches          bool
	readable, covered               [len(value.DateOrders)]bool
}

// Survey boils rows down to those of the lowest and the highest rating of each kind.
func (t *Table) Survey(rows iter.Seq2[CountedRow, error]) ([]CountedRow, error) {
	type extremes struct {
		low, high       CountedRow
		lowest, highest float64
	}
	_, filter, err := t.request()
	if err != nil {
		return nil, err
	}
	filter = filter.On(t.Columns)
	kinds := map[rowKind]*extremes{}
	at, where := column.Indexes(t.Names, t.Columns.Rating, t.Columns.Date), column.Indexes(t.Names, t.Columns.Where...)
	for row, err := range rows {
		if err != nil {
			return nil, err
		}
		kind, rating := t.kindOf(column.Cell(row.Cells, at[0]), column.Cell(row.Cells, at[1]), filter)
		kind.matches = filter.Matches(row.Cells, where)
		if kinds[kind] == nil {
			kinds[kind] = &extremes{lowest: math.Inf(1), highest: math.Inf(-1)}
		}
		e := kinds[kind]
		if e.low.Rows += row.Rows; rating < e.lowest {
			e.low.Cells, e.lowest = row.Cells, rating
		}
		if rating > e.highest {
			e.high.Cells, e.highest = row.Cells, rating
		}
	}
	var counted []CountedRow
	for _, e := range kinds {
		counted = append(counted, e.low, e.high)
	}
	slices.SortStableFunc(counted, func(a, b CountedRow) int { return slices.Compare(a.Cells, b.Cells) })
	return counted, nil
}

func (t *Table) kindOf(ratingCell, dateCell string, f convert.Filter) (kind rowKind, rating float64) {
	if rating, kind.top, kind.rated = value.ParseRating(t.Columns.RatingWords.Numbered(ratingCell)); !kind.rated {
		rating, kind.top, kind.unreadRating = 0, 0, !value.IsMissing(ratingCell)
	}
	kind.fits = chorus.ScaleOf(min(max(rating, -1), 0), min(max(rating, 2), 100))
	date := value.ParseDate(dateCell)
	kind.bare, kind.separator, kind.twofold = date.Bare, date.Separator, date.Twofold()
	kind.unreadDate = !date.Valid() && !value.IsMissing(dateCell)
	for order, in := range date.In {
		kind.readable[order], kind.covered[order] = !in.IsZero(), f.Covers(in)
	}
	return kind, rating
}

// A Settlement is what holds for a whole Table.
type Settlement struct {
	Scale chorus.Scale
	// Records counts the rows, and Kept those that pass the filters.
	Records, Kept int
	// Notes are for the user, a line each.
	Notes []string
}

// Settle sets the order of the dates, and finds the rating scale unless one is
// given, from the Survey of all rows.
func (t *Table) Settle(counted []CountedRow, given chorus.Scale) (Settlement, error) {
	var rows [][]string
	for _, w := range counted {
		rows = append(rows, w.Cells)
	}
	stated, err := column.StatedScale(t.profileOf(t.Columns.Rating, rows))
	if err == nil && t.Columns.Date != "" {
		var dates value.DateSurvey
		for _, cells := range rows {
			if cell := column.Cell(cells, slices.Index(t.Names, t.Columns.Date)); !value.IsMissing(cell) {
				dates.Add(t.Name, 0, cell)
			}
		}
		t.Columns.DateOrder, err = dates.Order(t.Options.DateOrder)
	}
	if err != nil {
		return Settlement{}, t.placed(err)
	}
	s := Settlement{Scale: given, Notes: t.unreadNotes(counted)}
	var ratings chorus.RatingSurvey
	lowest, highest := math.Inf(1), math.Inf(-1)
	for _, w := range counted {
		s.Records += w.Rows
		for doc, err := range t.Documents(func(yield func([]string, error) bool) { yield(w.Cells, nil) }) {
			if err != nil {
				return Settlement{}, err
			}
			if s.Kept += w.Rows; doc.Rating != nil {
				ratings.Add(*doc.Rating, w.Rows, chorus.Source{})
				lowest, highest = min(lowest, *doc.Rating), max(highest, *doc.Rating)
			}
		}
	}
	switch {
	case s.Kept == 0:
		return Settlement{}, convert.NoneLeft(s.Records)
	case lowest > highest:
	case given == chorus.Scale{} && stated == chorus.Scale{}:
		if s.Scale, err = ratings.Scale(given); err != nil {
			return Settlement{}, t.placed(err)
		}
	case given == chorus.Scale{}:
		s.Scale = stated
	case lowest < min(given.Min, given.Max) || highest > max(given.Min, given.Max):
		return Settlement{}, t.placed(fmt.Errorf("the ratings run from %g to %g, outside the scale %s", lowest, highest, given))
	}
	if s.Kept < s.Records {
		s.Notes = append(s.Notes, convert.LeftOut(s.Records-s.Kept, s.Records))
	}
	return s, nil
}

func (t *Table) unreadNotes(counted []CountedRow) (notes []string) {
	var ratings, dates value.Tally
	at := column.Indexes(t.Names, t.Columns.Rating, t.Columns.Date)
	for _, w := range counted {
		rating, date := column.Cell(w.Cells, at[0]), column.Cell(w.Cells, at[1])
		kind, _ := t.kindOf(rating, date, convert.Filter{})
		if kind.unreadRating {
			ratings.Merge(value.Tally{Count: w.Rows, Value: rating})
		}
		if kind.unreadDate {
			dates.Merge(value.Tally{Count: w.Rows, Value: date})
		}
	}
	for i, unread := range []value.Tally{ratings, dates} {
		if unread.Count > 0 {
			notes = append(notes, fmt.Sprintf("%s kept without a %s, which could not be read, such as %.60q",
				phrase.Plural(unread.Count, "row"), [...]string{"rating", "date"}[i], unread.Value))
		}
	}
	return notes
}

// Documents yields the rows that pass the filters. Their Source has only an id.
func (t *Table) Documents(rows iter.Seq2[[]string, error]) iter.Seq2[chorus.Document, error] {
	return func(yield func(chorus.Document, error) bool) {
		_, filter, err := t.request()
		if err != nil {
			yield(chorus.Document{}, err)
			return
		}
		converter := convert.New(t.Names, t.Columns, filter)
		converter.Kept = true // each cell is a string of its own
		visit := converter.Visitor(yield)
		for cells, err := range rows {
			if err == nil {
				err = visit(0, cells)
			}
			if err != nil {
				if !errors.Is(err, format.ErrStop) {
					yield(chorus.Document{}, t.placed(err))
				}
				return
			}
		}
	}
}

func (t *Table) profileOf(name string, rows [][]string) *column.Profile {
	p, at := column.NewProfile(name), slices.Index(t.Names, name)
	for _, cells := range rows {
		p.Add(t.Name, 0, column.Cell(cells, at))
	}
	return p
}

// placed puts the table's name before an error. Its rows have no numbers to cite.
func (t *Table) placed(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return errors.New(strings.NewReplacer(" (row 0)", "", ", row 0)", ")").Replace(format.InFile(t.Name, err).Error()))
}
