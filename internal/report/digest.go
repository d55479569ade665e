package report

import (
	"bufio"
	"bytes"
	"cmp"
	"slices"

	"github.com/chorus/chorus"
)

// A page draws the parts of a digest in one format.
type page interface {
	overall(out *bytes.Buffer, s *chorus.Summary, groups int, leaders leaderboard)
	group(out *bytes.Buffer, s *chorus.Summary)
	footnote(out *bytes.Buffer, text string)
}

// A digest is the Writer that people read: all groups together, then each
// group from the largest down.
type digest struct {
	out      *bufio.Writer
	page     page
	limit    int
	noun     string
	groups   int
	sections []section
	leaders  leaderboard
	scratch  bytes.Buffer
	// forTheRest says how to see the groups past the limit.
	forTheRest string
}

type section struct {
	documents int
	drawn     string
}

func newDigest(out *bufio.Writer, page page, opts Options) *digest {
	return &digest{
		out: out, page: page, limit: opts.Limit, noun: opts.noun(), leaders: leaderboard{},
		forTheRest: "To see them all, pipe this to a pager or add --out FILE; to see one, add --where COLUMN=NAME.",
	}
}

func (d *digest) Group(group chorus.Summary) error {
	d.groups++
	d.leaders.add(&group)
	full := d.limit > 0 && len(d.sections) == d.limit
	if full && group.Documents <= d.sections[d.limit-1].documents {
		return nil
	}
	d.scratch.Reset()
	d.page.group(&d.scratch, &group)
	d.sections = append(d.sections, section{group.Documents, d.scratch.String()})
	if d.limit > 0 {
		d.sort()
		d.sections = d.sections[:min(d.limit, len(d.sections))]
	}
	return nil
}

// sort is stable, so groups of one size stay in name order.
func (d *digest) sort() {
	slices.SortStableFunc(d.sections, func(a, b section) int { return cmp.Compare(b.documents, a.documents) })
}

func (d *digest) Close(overall *chorus.Summary) error {
	d.sort()
	d.scratch.Reset()
	if overall != nil {
		d.page.overall(&d.scratch, overall, d.groups, d.leaders)
	}
	d.out.Write(d.scratch.Bytes())
	for i, section := range d.sections {
		if i > 0 || overall != nil {
			d.out.WriteByte('\n')
		}
		d.out.WriteString(section.drawn)
	}
	d.scratch.Reset()
	switch {
	case d.groups == 0:
		d.page.footnote(&d.scratch, "There are no reviews to summarize.")
	case len(d.sections) < d.groups:
		d.page.footnote(&d.scratch, "These are the "+thousands(len(d.sections))+" largest of "+count(d.groups, d.noun)+". "+d.forTheRest)
	}
	d.out.Write(d.scratch.Bytes())
	return d.out.Flush()
}
