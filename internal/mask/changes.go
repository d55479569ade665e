package mask

import (
	"slices"

	"github.com/chorus/chorus"
)

// Changes returns a copy of a report of changes that is fit to pass on.
func (m Masker) Changes(original *chorus.ChangeReport) *chorus.ChangeReport {
	r := *original
	r.Changes = slices.Clone(r.Changes)
	for i := range r.Changes {
		c := &r.Changes[i]
		point := m.Point(chorus.Point{ID: c.Point, Name: c.Name, Quotes: c.Quotes, Private: c.Private})
		c.Point, c.Name, c.Quotes, c.Where, c.Rows = point.ID, point.Name, point.Quotes, slices.Clone(c.Where), slices.Clone(c.Rows)
		for j, place := range c.Where {
			c.Where[j].Value = m.Name(place.Value)
		}
		for j, row := range c.Rows {
			c.Rows[j].Text, c.Rows[j].Source, c.Rows[j].Group = m.Text(row.Text, row.Private...), m.Source(row.Source), m.Name(row.Group)
		}
	}
	return &r
}
