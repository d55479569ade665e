package report

import (
	"bufio"
	"bytes"
	"cmp"
	"maps"
	"slices"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/spill"
	"github.com/chorus/chorus/internal/typeset"
)

// A page draws the parts of a digest in one format.
type page interface {
	overall(out *bytes.Buffer, s *chorus.Summary, groups int, leaders leaderboard)
	group(out *bytes.Buffer, s *chorus.Summary)
	Footnote(out *bytes.Buffer, text string)
}

// writeAnswerFirst puts a group's points before its sentences, unless those answer a question.
func writeAnswerFirst(out *bytes.Buffer, s *chorus.Summary, points, sentences *bytes.Buffer) {
	first, second := points, sentences
	if s.About != nil {
		first, second = sentences, points
	}
	out.Write(first.Bytes())
	out.Write(second.Bytes())
}

// A digest is the Writer that people read: all groups together, then each
// group from the largest down.
type digest struct {
	out    *bufio.Writer
	page   page
	opts   Options
	limit  int
	noun   string
	groups int
	// largest holds the sections when there is a limit, and shelf when there is none.
	largest []section
	shelf   *spill.Shelf
	leaders leaderboard
	// quoted has the sentences of the groups, and inGroup those of the latest.
	quoted, inGroup quoted
	scratch         bytes.Buffer
	// forTheRest says how to see the groups past the limit.
	forTheRest string
	// legend is said once at the end, where there is room.
	legend  string
	hasRoom bool
}

type section struct {
	documents int
	drawn     []byte
}

func newDigest(out *bufio.Writer, page page, opts Options) *digest {
	return &digest{
		out: out, page: page, opts: opts, limit: opts.Limit, noun: opts.noun(), shelf: spill.NewShelf(opts.HeldBytes), leaders: leaderboard{},
		quoted: quoted{}, inGroup: quoted{},
		forTheRest: "Add --all for the rest, --where COLUMN=NAME for one, or --out report.html to search and sort them.",
	}
}

func (d *digest) Group(group chorus.Summary) error {
	d.groups++
	d.leaders.add(&group)
	if d.legend == "" {
		d.legend = legendOf(&group)
	}
	full := d.limit > 0 && len(d.largest) == d.limit
	if full && group.Documents <= d.largest[d.limit-1].documents {
		return nil
	}
	d.scratch.Reset()
	clear(d.inGroup)
	d.page.group(&d.scratch, d.inGroup.withNewQuotes(group))
	if len(d.quoted) < mostRemembered {
		maps.Copy(d.quoted, d.inGroup)
	}
	if d.limit == 0 {
		return d.shelf.Add(group.Documents, d.scratch.Bytes())
	}
	d.largest = append(d.largest, section{group.Documents, bytes.Clone(d.scratch.Bytes())})
	// The sort is stable, so groups of one size stay in name order.
	slices.SortStableFunc(d.largest, func(a, b section) int { return cmp.Compare(b.documents, a.documents) })
	d.largest = d.largest[:min(d.limit, len(d.largest))]
	return nil
}

func (d *digest) Close(overall *chorus.Summary) error {
	for _, section := range d.largest {
		if err := d.shelf.Add(section.documents, section.drawn); err != nil {
			return err
		}
	}
	d.out.Write(d.opts.preface(d.page))
	if overall != nil {
		d.legend = cmp.Or(d.legend, legendOf(overall))
		d.scratch.Reset()
		d.page.overall(&d.scratch, d.quoted.withNewQuotes(*overall), d.groups, d.leaders)
		d.out.Write(d.scratch.Bytes())
		if d.groups > 0 {
			d.out.WriteByte('\n')
		}
	}
	if err := d.shelf.Drain(d.out, '\n', nil); err != nil {
		return err
	}
	if d.scratch.Reset(); d.hasRoom && d.legend != "" {
		d.page.Footnote(&d.scratch, d.legend)
	}
	switch {
	case d.groups == 0:
		d.page.Footnote(&d.scratch, "There are no reviews to summarize.")
	case d.shelf.Len() < d.groups:
		d.page.Footnote(&d.scratch, "These are the "+typeset.Thousands(d.shelf.Len())+" largest of "+typeset.Count(d.groups, d.noun)+". "+d.forTheRest)
	}
	d.out.Write(d.scratch.Bytes())
	return d.out.Flush()
}
