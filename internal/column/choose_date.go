package column

import (
	"fmt"
	"slices"

	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/value"
)

func (c *chooser) chooseDate() error {
	if c.asked.Date == "" {
		if err := c.findDate(); err != nil {
			return c.doWithoutDates(err)
		}
	}
	p := c.named(c.Date)
	if p == nil {
		if c.asked.Date == "" {
			c.explainUnused("dates", func(p *Profile) (bool, value.Tally) { return p.parsed.dateRank() >= sureRank, p.dates.Unread })
		}
		return nil
	}
	if t := p.dates.Unread; 2*t.Count > p.filled {
		return &format.Error{File: t.File, Row: t.Row, Err: fmt.Errorf("--date: %q in column %q is not a date such as 2024-03-01", t.Value, p.name)}
	}
	c.notes = append(c.notes, p.dates.Unread.Note(UnreadDates)...)
	return nil
}

func (c *chooser) findDate() error {
	best := c.best(func(p *Profile) int {
		rank := p.parsed.dateRank()
		// In a survey, which has no replies, it is the customer who responds.
		if p.parsed.wording.has(answered) && p.parsed.depth == 1 && !c.helpDesk && !c.hasReplies() {
			rank = vagueRank
		}
		switch {
		case rank >= 0 && 2*p.dates.Written > p.filled && (rank > 0 || 2*p.dates.Dotted < p.filled || p.dates.Unread.Count == 0):
			return rank + 2
		case rank > 0 && 2*(p.dates.Written+p.dates.Bare) > p.filled:
			return rank + 3
		}
		return 0
	})
	// Beside dates that run for longer, a "timestamp" that stays within a day or two is that of the export.
	if longer := slices.DeleteFunc(slices.Clone(best), func(name string) bool { return c.named(name).dates.Days() < 2 }); len(longer) > 0 {
		best = longer
	}
	if len(best) > 1 && c.alike(best) {
		best = best[:1]
	}
	return c.take(&c.Date, "date", best)
}

func (c *chooser) hasReplies() bool {
	return slices.ContainsFunc(c.columns, func(p *Profile) bool { return p.parsed.has(kindReply|kindAnswer) && p.isProse() && !c.taken[p.name] })
}

func (c *chooser) doWithoutDates(doubt error) error {
	note, err := c.asked.WithoutDates(format.InFile(c.table.Files[0].Name, doubt))
	c.notes = append(c.notes, note...)
	return err
}

// WithoutDates turns a doubt about the dates into a note, unless the request depends on them.
func (r Request) WithoutDates(doubt error) (note []string, err error) {
	if doubt == nil || r.NeedDates || r.DateOrder != "" {
		return nil, doubt
	}
	return []string{doubt.Error() + "; until then, its dates are left out of trends"}, nil
}

// settleDates gives each file the order of its dates.
func (c *chooser) settleDates() error {
	p := c.named(c.Date)
	if p == nil || !p.dates.NeedsOrder() {
		return nil
	}
	surveys, settled := []*value.DateSurvey{&p.dates}, &value.DateSurvey{}
	if len(c.files) > 1 {
		surveys = nil
		for _, own := range c.profileEachFile(p.name, nil) {
			if surveys = append(surveys, &own.dates); own.dates.Settles() {
				settled.Merge(&own.dates)
			}
		}
	}
	for i, survey := range surveys {
		file := &c.files[i]
		order, doubt := survey.OrderAmong(&p.dates, settled, c.asked.DateOrder)
		if file.DateOrder = order; doubt != nil {
			if err := c.doWithoutDates(doubt); err != nil {
				return err
			}
			file.Date = ""
		}
	}
	return nil
}
