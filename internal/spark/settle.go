package spark

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/column"
	"github.com/chorus/chorus/internal/convert"
	"github.com/chorus/chorus/internal/value"
)

// A CountedRow stands for Rows of them. Settle finds of a few
// such what it would find of all the rows.
type CountedRow struct {
	Cells []string `json:"cells"`
	Rows  int      `json:"rows"`
	File  string   `json:"file,omitempty"`
}

// A rowKind is all that can bear on Settle, but for how early or late the date is.
type rowKind struct {
	// rating is the cell, if it is one, and file is then where it stands.
	rating, file             string
	unreadRating, unreadDate bool
	separator                byte
	bare, twofold, skipped   bool
	outcomes                 string
	readable, covered        [len(value.DateOrders)]bool
}

// Survey boils rows down to those of each kind's first and last date, in each order.
func (t *Table) Survey(rows iter.Seq2[CountedRow, error]) (counted []CountedRow, err error) {
	type extremes struct {
		rows  [2 * len(value.DateOrders)]CountedRow
		dates [2 * len(value.DateOrders)]time.Time
	}
	_, filter, err := t.request()
	if err != nil {
		return nil, err
	}
	converter, kinds := convert.New(t.Names, t.Columns, filter), map[rowKind]*extremes{}
	filter = filter.On(t.Columns)
	at, where := column.Indexes(t.Names, t.Columns.Rating, t.Columns.Date), column.Indexes(t.Names, t.Columns.Where...)
	for row, err := range rows {
		if err != nil {
			return nil, err
		}
		rating, written := t.Columns.RatingWords.Numbered(column.Cell(row.Cells, at[0])), column.Cell(row.Cells, at[1])
		date := value.ParseDate(written)
		kind := rowKind{
			bare: date.Bare, separator: date.Separator, twofold: date.Twofold(), unreadDate: !date.Valid() && !value.IsMissing(written),
			skipped: converter.Skips(row.Cells), outcomes: filter.Outcomes(row.Cells, where),
		}
		if _, _, ok := value.ParseRating(rating); ok {
			kind.rating, kind.file = rating, row.File
		} else {
			kind.unreadRating = !value.IsMissing(rating)
		}
		for order, in := range date.In {
			kind.readable[order], kind.covered[order] = !in.IsZero(), filter.Covers(in)
		}
		if kinds[kind] == nil {
			kinds[kind] = &extremes{}
		}
		e := kinds[kind]
		e.rows[0].Rows += row.Rows
		for i := range e.rows {
			if in := date.In[i/2]; e.rows[i].Cells == nil || in.Compare(e.dates[i]) == 2*(i%2)-1 {
				e.rows[i].Cells, e.rows[i].File, e.dates[i] = row.Cells, kind.file, in
			}
		}
	}
	for _, e := range kinds {
		counted = append(counted, e.rows[:]...)
	}
	slices.SortFunc(counted, func(a, b CountedRow) int {
		return cmp.Or(slices.Compare(a.Cells, b.Cells), cmp.Compare(a.File, b.File), b.Rows-a.Rows)
	})
	return slices.CompactFunc(counted, func(a, b CountedRow) bool { return slices.Equal(a.Cells, b.Cells) && a.File == b.File }), nil
}

// A Settlement is what holds for a whole Table.
type Settlement struct {
	Scale chorus.Scale
	// Files lists those that each of Table.Scales is for.
	Files [][]string
	// Records counts the rows, and Kept those that pass the filters.
	Records, Kept int
	// Notes are for the user, a line each.
	Notes []string
	// bounds is Scale with its lowest number first.
	bounds chorus.Scale
}

// Settle sets the order of the dates and the key to the ratings, from the Survey of all rows.
func (t *Table) Settle(counted []CountedRow, given chorus.Scale) (Settlement, error) {
	s := Settlement{Scale: given}
	filter, err := t.settleValues(counted, &s)
	if err != nil {
		return s, t.placed(err)
	}
	for i, note := range s.Notes {
		s.Notes[i] = withoutRows(note)
	}
	converter, skipped := convert.New(t.Names, t.Columns, filter), 0
	scaleOf := map[string]string{}
	for i, files := range s.Files {
		for _, file := range files {
			scaleOf[file] = strconv.Itoa(i)
		}
	}
	for _, row := range counted {
		cells := append(slices.Clip(row.Cells), scaleOf[row.File])
		if s.Records += row.Rows; converter.Skips(row.Cells) {
			skipped += row.Rows
		}
		for doc, err := range t.Documents(func(yield func([]string, error) bool) { yield(cells, nil) }) {
			if err != nil {
				return s, err
			}
			if s.Kept += row.Rows; doc.Rating != nil && (*doc.Rating < s.bounds.Min || *doc.Rating > s.bounds.Max) {
				return s, t.placed(fmt.Errorf("rating %g is outside the scale %s", *doc.Rating, s.Scale))
			}
		}
	}
	if s.Kept == 0 {
		return s, convert.NoneLeft(s.Records)
	}
	t.Selection = convert.Selection(t.Options.Where, t.Options.Since, t.Options.Until, s.Kept, s.Records)
	if s.Notes = append(s.Notes, convert.SkippedNote(skipped)...); t.Selection != nil && s.Kept+skipped < s.Records {
		s.Notes = append(s.Notes, convert.LeftOut(s.Records-skipped-s.Kept, t.Selection))
	}
	return s, nil
}

func (t *Table) settleValues(counted []CountedRow, s *Settlement) (convert.Filter, error) {
	asked, filter, err := t.request()
	if err != nil {
		return filter, err
	}
	var ratings value.RatingSurvey
	var dates value.DateSurvey
	files := map[string]*column.RatedFile{}
	c, at := &t.Columns, column.Indexes(t.Names, t.Columns.Rating, t.Columns.Date)
	for _, row := range counted {
		if cell := c.RatingWords.Numbered(column.Cell(row.Cells, at[0])); row.Rows > 0 && !value.IsMissing(cell) {
			if ratings.Add(t.Name, 0, cell, row.Rows) {
				if files[row.File] == nil {
					files[row.File] = &column.RatedFile{Name: row.File, Columns: *c}
				}
				files[row.File].Ratings.Add(row.File, 0, cell, row.Rows)
			}
		}
		if cell := column.Cell(row.Cells, at[1]); !value.IsMissing(cell) {
			dates.Add(t.Name, 0, cell, row.Rows)
		}
	}
	s.Notes = slices.Concat(ratings.Unread.Note(column.UnreadRatings), dates.Unread.Note(column.UnreadDates))
	if ratings.Count > 0 {
		if err := t.settleScale(ratings, files, s); err != nil {
			return filter, err
		}
	}
	if c.DateOrder, err = dates.Order(asked.DateOrder); err != nil {
		c.Date = ""
	}
	note, err := asked.WithoutDates(err)
	s.Notes = append(s.Notes, note...)
	return filter, err
}

// settleScale puts the key to the ratings in Columns or, if the files need several, in Scales.
func (t *Table) settleScale(all value.RatingSurvey, byName map[string]*column.RatedFile, s *Settlement) error {
	files := slices.SortedFunc(maps.Values(byName), func(a, b *column.RatedFile) int { return cmp.Compare(a.Name, b.Name) })
	scale, notes, err := column.SettleScale(all, files, value.Hints{Name: t.Columns.Rating, Given: s.Scale, Expected: t.Columns.From})
	if err != nil {
		return err
	}
	s.Scale, s.bounds, s.Notes = cmp.Or(s.Scale, scale), scale, append(s.Notes, notes...)
	var keys []fileScale
	var names [][]string
	for _, file := range files {
		own := fileScale{file.Columns.RatingKey, file.Columns.Rating == ""}
		at := slices.IndexFunc(keys, func(other fileScale) bool { return reflect.DeepEqual(own, other) })
		if at < 0 {
			at, keys, names = len(keys), append(keys, own), append(names, nil)
		}
		names[at] = append(names[at], file.Name)
	}
	if len(keys) == 1 {
		t.Columns.RatingKey = keys[0].Key
	} else {
		t.Scales, s.Files = keys, names
	}
	return nil
}
