package change

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/engine"
	"github.com/chorus/chorus/internal/finding"
	"github.com/chorus/chorus/internal/groupname"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/internal/record"
	"github.com/chorus/chorus/internal/text"
)

// A tally counts some documents, and those of them that make each point, by its index.
type tally struct {
	documents byPart
	making    map[int]*byPart
}

func (t *tally) count(p part, points []int) {
	t.documents[p]++
	for _, index := range points {
		valueOf(&t.making, index)[p]++
	}
}

func (t *tally) add(other *tally) {
	t.documents.add(&other.documents)
	for index, counts := range other.making {
		valueOf(&t.making, index).add(counts)
	}
}

// of returns the table of one point.
func (t *tally) of(index int) table {
	return table{t.documents, *cmp.Or(t.making[index], new(byPart))}
}

// valueOf returns the value of a key, which it makes if need be.
func valueOf[Key comparable, Value any](m *map[Key]*Value, key Key) *Value {
	value := (*m)[key]
	if value == nil {
		if *m == nil {
			*m = map[Key]*Value{}
		}
		value = new(Value)
		(*m)[key] = value
	}
	return value
}

// A stratum is one language of one product, or of all the products that are too small to have shares of their own.
type stratum struct {
	group    string
	pooled   bool
	language text.Language
}

const fewestInGroup = 10

// A segment is the documents that have one value in a field. The field "" is the product.
type segment struct{ field, value string }

// counts are all that is counted of some records. They add up exactly, in any order.
type counts struct {
	all     tally
	ratings [parts]opinion.Ratings
	strata  map[stratum]*tally
	// alike adds up the small products that have the same numbers of earlier and of recent documents.
	alike    map[[2]int]*tally
	segments map[segment]*tally
	// overlaps counts the earlier documents, and the recent, by the points that each makes.
	overlaps [2]opinion.Overlaps
	quotes   map[int]*[parts]bestQuotes
	rows     map[int][]Row
	// unmatched is set once all is counted.
	unmatched int
}

func (c *counts) period(s span) Period {
	p := Period{Documents: c.all.documents.in(s)}
	for _, ratings := range c.ratings[s.from:s.to] {
		p.Ratings.Add(ratings)
	}
	return p
}

func (c *counts) add(other *counts) {
	c.all.add(&other.all)
	for p, ratings := range other.ratings {
		c.ratings[p].Add(ratings)
	}
	for key, t := range other.strata {
		valueOf(&c.strata, key).add(t)
	}
	for key, t := range other.alike {
		valueOf(&c.alike, key).add(t)
	}
	for key, t := range other.segments {
		valueOf(&c.segments, key).add(t)
	}
	for side := range c.overlaps {
		c.overlaps[side].Add(&other.overlaps[side])
	}
	for index, byPart := range other.quotes {
		for p, quotes := range byPart {
			valueOf(&c.quotes, index)[p].add(quotes...)
		}
	}
	for index, rows := range other.rows {
		c.rows[index] = append(c.rows[index], rows...)
	}
}

func (s *search) countAll(ctx context.Context, in *record.Input) (*counts, error) {
	total, budget := &counts{rows: map[int][]Row{}}, s.engine.Budget.Ranked
	limits := parallel.Limits[record.Job]{Workers: s.engine.Annotator.Workers, Weight: budget, Weigh: func(j record.Job) int { return j.Weight }}
	work := func(ctx context.Context, j record.Job) (*counts, error) {
		c := &counts{rows: map[int][]Row{}}
		if j.Large == nil {
			return c, cmp.Or(j.Err, s.count(ctx, c, distinct(j.Groups), false))
		}
		for records, err := range j.Large.Batches(ctx, s.engine.Budget) {
			if err = cmp.Or(err, s.count(ctx, c, records, true)); err != nil {
				return nil, err
			}
		}
		return c, nil
	}
	err := parallel.Ordered(ctx, limits, in.Jobs(ctx), work, func(c *counts) error {
		total.add(c)
		return nil
	})
	for _, t := range total.strata {
		if t.documents.in(earlier) == 0 {
			total.unmatched += t.documents.in(recent)
		}
	}
	return total, err
}

// count adds distinct records to c. They are whole groups, or else part of a large one.
func (s *search) count(ctx context.Context, c *counts, records []record.Record, large bool) error {
	read, err := s.engine.Annotator.Read(ctx, records, s.scale)
	if err != nil {
		return err
	}
	clauses, err := read.Match(ctx, s.matcher)
	if err != nil {
		return err
	}
	sizes := map[string][2]int{}
	for index, r := range records {
		size, document := sizes[r.Group], read.Corpus().Documents[index]
		size[s.window.partOf(r.Date)/justNow] += one(document.From < document.To)
		sizes[r.Group] = size
	}
	var made []int
	var ids []opinion.ID
	for index, document := range read.Corpus().Documents {
		r := records[index]
		p := s.window.partOf(r.Date)
		if c.ratings[p].Add(opinion.RatingsOf(r.Rating)); document.From == document.To {
			continue
		}
		own := 0
		for own < len(clauses) && clauses[own].Sentence < document.To {
			own++
		}
		made, ids = made[:0], ids[:0]
		for _, clause := range surestOfEach(clauses[:own]) {
			at := s.indexOf[clause.Entry]
			made, ids = append(made, at), append(ids, clause.Entry)
			valueOf(&c.quotes, at)[p].offer(read, clause)
			if s.points[at].listed {
				c.rows[at] = append(c.rows[at], Row{read.Quote(clause.Sentence), r.Group, r.Date, p == justNow})
			}
		}
		clauses = clauses[own:]

		key := stratum{pooled: true, language: document.Language}
		if size := sizes[r.Group]; large || size[0]+size[1] >= fewestInGroup {
			key.group, key.pooled = r.Group, false
			valueOf(&c.segments, segment{"", r.Group}).count(p, made)
		} else {
			valueOf(&c.alike, size).count(p, made)
		}
		c.all.count(p, made)
		valueOf(&c.strata, key).count(p, made)
		c.overlaps[p/justNow].Count(ids, 1)
		for field, value := range r.Fields {
			if value = groupname.Trim(value); field != "" && value != "" {
				valueOf(&c.segments, segment{field, value}).count(p, made)
			}
		}
	}
	return nil
}

// surestOfEach keeps, in place, one of a document's clauses for each point.
func surestOfEach(clauses []opinion.Annotation) []opinion.Annotation {
	slices.SortFunc(clauses, func(a, b opinion.Annotation) int {
		return cmp.Or(cmp.Compare(a.Entry, b.Entry), cmp.Compare(b.Score*b.Score, a.Score*a.Score), cmp.Compare(a.From, b.From))
	})
	return slices.CompactFunc(clauses, func(a, b opinion.Annotation) bool { return a.Entry == b.Entry })
}

// bestQuotes are the few sentences that make a point most surely and briefly, the best first.
type bestQuotes []quote

const mostQuotes = 3

type quote struct {
	finding.Sentence
	merit float32
}

func (best *bestQuotes) offer(read engine.Read, clause opinion.Annotation) {
	// A few words say no more than the point's name.
	const shortest, usualLength = 6, 20
	words := float32(read.Corpus().Sentences[clause.Sentence].Length)
	merit := float32(clause.Score*clause.Score) * min(1, words/shortest) * min(1, usualLength/words)
	if len(*best) < mostQuotes || merit >= (*best)[mostQuotes-1].merit {
		q := quote{read.Quote(clause.Sentence), merit}
		q.Polarity = clause.Polarity
		best.add(q)
	}
}

func (best *bestQuotes) add(quotes ...quote) {
	all := append(*best, quotes...)
	slices.SortFunc(all, func(a, b quote) int {
		return cmp.Or(cmp.Compare(b.merit, a.merit), strings.Compare(a.Text, b.Text), bySource(a.Source, b.Source))
	})
	*best = all[:0]
	for _, q := range all {
		if len(*best) < mostQuotes && !slices.ContainsFunc(*best, func(kept quote) bool { return kept.Text == q.Text }) {
			*best = append(*best, q)
		}
	}
}

func bySource(a, b record.Source) int {
	return cmp.Or(strings.Compare(a.File, b.File), cmp.Compare(a.Row, b.Row), strings.Compare(a.ID, b.ID))
}
