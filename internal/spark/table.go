package spark

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/input"
	"github.com/chorus/chorus/internal/column"
	"github.com/chorus/chorus/internal/convert"
	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/header"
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
	// Scales is empty unless the files rate on different ones. A row then has one more cell, the index of its file's.
	Scales []fileScale `json:"scales,omitempty"`
	// Selection is set by Settle, if there are filters.
	Selection *column.Selection `json:"selection,omitempty"`
}

type fileScale struct {
	Key value.RatingKey `json:"key"`
	// Unused is true for ratings that cannot be put on the scale of the others.
	Unused bool `json:"unused,omitempty"`
}

// Header returns the names of a CSV file's columns from its first rows, and how many of those are its header.
func (t *Table) Header(top [][]string) (names []string, rows int, err error) {
	asked, _, err := t.request()
	if err != nil || len(top) == 0 {
		return nil, 0, err
	}
	var below []format.Row
	for _, cells := range top[1:] {
		below = append(below, format.Row{Cells: cells})
	}
	names, more := header.Survey(top[0], below, asked)
	return format.DistinctNames(names), 1 + more, nil
}

// Choose sets Columns from some of the rows, all but the scale and the order of the dates.
func (t *Table) Choose(sample [][]string) (notes []string, err error) {
	asked, _, err := t.request()
	if err != nil {
		return nil, err
	}
	table := column.Table{Files: []column.File{{Name: t.Name, Names: t.Names, Scan: func(visit format.Visitor) (err error) {
		for i := 0; i < len(sample) && err == nil; i++ {
			err = visit(0, sample[i])
		}
		return err
	}}}}
	for i, name := range t.Names {
		p := column.NewProfile(name)
		for _, cells := range sample {
			p.Add(t.Name, 0, column.Cell(cells, i))
		}
		table.Profiles = append(table.Profiles, p)
	}
	t.Columns, notes, err = column.ChooseFromSample(table, asked)
	return notes, t.placed(err)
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
	return distinct(t.Columns.Deciding())
}

// UsedColumns returns the columns that Documents reads.
func (t *Table) UsedColumns() []string {
	return distinct(t.Columns.Used())
}

func distinct(names []string) []string {
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// Documents yields the rows that pass the filters. Their Source has only an id.
func (t *Table) Documents(rows iter.Seq2[[]string, error]) iter.Seq2[chorus.Document, error] {
	return func(yield func(chorus.Document, error) bool) {
		_, filter, err := t.request()
		if err != nil {
			yield(chorus.Document{}, err)
			return
		}
		visit := t.visitor(filter, yield)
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

// visitor converts each row by the key to its file's ratings.
func (t *Table) visitor(filter convert.Filter, yield func(chorus.Document, error) bool) format.Visitor {
	with := func(columns column.Columns) format.Visitor {
		converter := convert.New(t.Names, columns, filter)
		converter.Kept = true // each cell is a string of its own
		return converter.Visitor(yield)
	}
	usual, byScale := with(t.Columns), map[string]format.Visitor{}
	for i, scale := range t.Scales {
		columns := t.Columns
		if columns.RatingKey = scale.Key; scale.Unused {
			columns.Rating = ""
		}
		byScale[strconv.Itoa(i)] = with(columns)
	}
	return func(row int, cells []string) error {
		if own := byScale[column.Cell(cells, len(t.Names))]; own != nil {
			return own(row, cells)
		}
		return usual(row, cells)
	}
}

// placed puts the table's name before an error. Its rows have no numbers to cite.
func (t *Table) placed(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return errors.New(withoutRows(format.InFile(t.Name, err).Error()))
}

func withoutRows(message string) string {
	return strings.NewReplacer(" (row 0)", "", ", row 0)", ")", "(first at row 0: ", "(such as ").Replace(message)
}
