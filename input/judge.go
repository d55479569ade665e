package input

import (
	"github.com/chorus/chorus/internal/column"
	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/header"
)

// A judge tells the readers of formats what names and values mean.
type judge struct{ asked column.Request }

func (j judge) FindHeader(rows []format.Row) (first int, named bool) {
	first, _, named = header.Find(rows, j.asked)
	return first, named
}

func (judge) FindSheet(names []string, asked string) (string, error) {
	return column.Find(names, "sheet", asked)
}

func (j judge) ChooseRecords(texts []format.Leaf) (string, error) {
	return column.ChooseRecords(texts, j.asked.Text)
}

func (judge) FindThread(texts []format.Leaf, records string) *format.Thread {
	return column.FindThread(texts, records)
}

func (judge) HasValues(rows []format.Row) bool { return header.HasValues(rows) }
func (judge) IsField(key string) bool          { return column.IsField(key) }
func (j judge) Matters(path string) bool       { return column.Matters(path, j.asked) }
