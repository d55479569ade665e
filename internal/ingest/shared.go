package ingest

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/chorus/chorus"
)

// A SharedTable is rows that another program has parsed and shares out among
// processes. Choose and Settle fix its columns, date order and rating scale
// once, so that every process then reads its own rows alike.
type SharedTable struct {
	// Name labels errors.
	Name string `json:"name"`
	// Names are the columns of the rows that the next call is given.
	Names   []string `json:"names"`
	Options Options  `json:"options"`
	Columns Columns  `json:"columns"`
}

// Choose sets Columns from some of the rows, all but the order of the dates.
func (t *SharedTable) Choose(ctx context.Context, sample [][]string) error {
	f := t.fileOf(sample)
	layout := &Layout{Names: t.Names, files: []*file{f}}
	for _, name := range slices.Sorted(slices.Values(t.Names)) {
		p := t.profileOf(name, sample)
		p.dates.twofold, p.dates.against = tally{}, [len(dateOrders)]tally{} // rows outside the sample may settle it
		layout.profiles = append(layout.profiles, p)
	}
	filter, err := newFilter(t.Options)
	if err == nil {
		err = newChooser(ctx, layout, t.Options).choose(filter)
	}
	t.Columns = layout.Columns
	return t.placed(err)
}

// SurveyedColumns returns the columns that a Survey and Settle read.
func (t *SharedTable) SurveyedColumns() []string {
	return distinct(append([]string{t.Columns.Rating, t.Columns.Date}, t.Columns.Where...))
}

// UsedColumns returns the columns that Documents reads.
func (t *SharedTable) UsedColumns() []string {
	return distinct(slices.Concat(t.SurveyedColumns(), t.Columns.Text, []string{t.Columns.Title, t.Columns.Group, t.Columns.ID}))
}

func distinct(names []string) []string {
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// A Witness is a row that stands for Rows of them. Settle finds of a few
// witnesses what it would find of all the rows.
type Witness struct {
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
	readable, covered               [len(dateOrders)]bool
}

// Survey boils rows down to those of the lowest and the highest rating of each kind.
func (t *SharedTable) Survey(rows iter.Seq2[Witness, error]) ([]Witness, error) {
	type extremes struct {
		low, high       Witness
		lowest, highest float64
	}
	filter, err := newFilter(t.Options)
	if err != nil {
		return nil, err
	}
	filter = filter.on(t.Columns)
	f, kinds := t.fileOf(nil), map[rowKind]*extremes{}
	at, where := f.indexes(t.Columns.Rating, t.Columns.Date), f.indexes(t.Columns.Where...)
	for row, err := range rows {
		if err != nil {
			return nil, err
		}
		kind, rating := t.kindOf(cellAt(row.Cells, at[0]), cellAt(row.Cells, at[1]), filter)
		kind.matches = filter.matches(row.Cells, where)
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
	var witnesses []Witness
	for _, e := range kinds {
		witnesses = append(witnesses, e.low, e.high)
	}
	slices.SortStableFunc(witnesses, func(a, b Witness) int { return slices.Compare(a.Cells, b.Cells) })
	return witnesses, nil
}

func (t *SharedTable) kindOf(ratingCell, dateCell string, f filter) (kind rowKind, rating float64) {
	if rating, kind.top, kind.rated = parseRating(t.Columns.RatingWords.numbered(ratingCell)); !kind.rated {
		rating, kind.top, kind.unreadRating = 0, 0, !isMissing(ratingCell)
	}
	kind.fits = chorus.ScaleOf(min(max(rating, -1), 0), min(max(rating, 2), 100))
	date := parseDate(dateCell)
	kind.bare, kind.separator, kind.twofold = date.bare, date.separator, date.twofold()
	kind.unreadDate = !date.valid() && !isMissing(dateCell)
	for order, in := range date.in {
		kind.readable[order], kind.covered[order] = !in.IsZero(), f.covers(in)
	}
	return kind, rating
}

// A Settlement is what holds for a whole SharedTable.
type Settlement struct {
	Scale chorus.Scale
	// Records counts the rows, and Kept those that pass the filters.
	Records, Kept int
	// Notes are for the user, a line each.
	Notes []string
}

// Settle sets the order of the dates, and finds the rating scale unless one is
// given, from the Survey of all rows.
func (t *SharedTable) Settle(witnesses []Witness, given chorus.Scale) (Settlement, error) {
	var rows [][]string
	for _, w := range witnesses {
		rows = append(rows, w.Cells)
	}
	stated, err := statedScale(slices.Values([]*profile{t.profileOf(t.Columns.Rating, rows)}))
	if err == nil && t.Columns.Date != "" {
		t.Columns.DateOrder, err = t.profileOf(t.Columns.Date, rows).dates.order(t.Options.DateOrder)
	}
	if err != nil {
		return Settlement{}, t.placed(err)
	}
	s := Settlement{Scale: given, Notes: t.unreadNotes(witnesses)}
	var ratings chorus.RatingSurvey
	lowest, highest := math.Inf(1), math.Inf(-1)
	for _, w := range witnesses {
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
		return Settlement{}, noneLeft(s.Records)
	case lowest > highest:
	case given == chorus.Scale{} && stated == chorus.Scale{}:
		if s.Scale, err = ratings.Scale(given); err != nil {
			return Settlement{}, t.placed(err)
		}
	case given == chorus.Scale{}:
		s.Scale = stated
	case lowest < given.Min || highest > given.Max:
		return Settlement{}, t.placed(fmt.Errorf("the ratings run from %g to %g, outside the scale %s", lowest, highest, given))
	}
	if s.Kept < s.Records {
		s.Notes = append(s.Notes, leftOut(s.Records-s.Kept, s.Records))
	}
	return s, nil
}

func (t *SharedTable) unreadNotes(witnesses []Witness) (notes []string) {
	var ratings, dates tally
	at := t.fileOf(nil).indexes(t.Columns.Rating, t.Columns.Date)
	for _, w := range witnesses {
		rating, date := cellAt(w.Cells, at[0]), cellAt(w.Cells, at[1])
		kind, _ := t.kindOf(rating, date, filter{})
		if kind.unreadRating {
			ratings.merge(tally{count: w.Rows, value: rating})
		}
		if kind.unreadDate {
			dates.merge(tally{count: w.Rows, value: date})
		}
	}
	for i, unread := range []tally{ratings, dates} {
		if unread.count > 0 {
			notes = append(notes, fmt.Sprintf("%s kept without a %s, which could not be read, such as %.60q",
				plural(unread.count, "row"), [...]string{"rating", "date"}[i], unread.value))
		}
	}
	return notes
}

// Documents yields the rows that pass the filters. Their Source has only an id.
func (t *SharedTable) Documents(rows iter.Seq2[[]string, error]) iter.Seq2[chorus.Document, error] {
	return func(yield func(chorus.Document, error) bool) {
		filter, err := newFilter(t.Options)
		if err != nil {
			yield(chorus.Document{}, err)
			return
		}
		f := t.fileOf(nil)
		f.name = ""
		visit := newConverter(f, t.Columns, filter).visitor(yield)
		for cells, err := range rows {
			if err == nil {
				err = visit(0, cells)
			}
			if err != nil {
				if !errors.Is(err, errStop) {
					yield(chorus.Document{}, t.placed(err))
				}
				return
			}
		}
	}
}

func (t *SharedTable) fileOf(rows [][]string) *file {
	f := &file{name: t.Name, names: t.Names, kept: &keptRows{}}
	for _, cells := range rows {
		f.kept.add(0, cells)
	}
	return f
}

func (t *SharedTable) profileOf(column string, rows [][]string) *profile {
	p, at := newProfile(column), slices.Index(t.Names, column)
	for _, cells := range rows {
		p.add(t.Name, 0, cellAt(cells, at))
	}
	return p
}

// placed puts the table's name before an error. Its rows have no numbers to cite.
func (t *SharedTable) placed(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return errors.New(strings.NewReplacer(" (row 0)", "", ", row 0)", ")").Replace(inFile(t.Name, err).Error()))
}
