package change

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/chorus/chorus/internal/engine"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/point"
)

// A search is the points that are compared, and how.
type search struct {
	engine *engine.Engine
	scale  opinion.Scale
	window window

	points  []candidate
	indexOf map[opinion.ID]int
	matcher *point.Matcher
	// asked is the index of the only point to report, or -1.
	asked int
}

// A candidate is a point that may have changed.
type candidate struct {
	point.Point
	private []string
	// tries is 0 for a point that was found blind to the dates. Any other was picked, from about
	// so many, for being common among the recent documents, and would rise by that alone.
	tries float64
	// coded marks one of the codebook's, and burst one of the scan's.
	coded, burst bool
	// listed marks one whose rows are kept.
	listed bool
}

// A rule of the catalogue's is at most tuned to the recent documents, and any other is made from them.
const triesOfListed, triesOfUnlisted = 300, 1500

// discover gathers the points to compare: the codebook's, those of all the documents, those of
// the recent by themselves, where a new complaint is not drowned, and bursts.
func (s *search) discover(ctx context.Context, in *Input) error {
	s.indexOf = map[opinion.ID]int{}
	for _, p := range s.engine.Annotator.Coded() {
		s.add(candidate{Point: p, coded: true})
	}
	if s.engine.Annotator.Points > 0 {
		var bursts scan
		if err := s.discoverIn(ctx, &in.fair, false, &bursts); err != nil {
			return err
		}
		if err := s.discoverIn(ctx, &in.latest, true, &bursts); err != nil {
			return err
		}
		s.addNarrower()
		for _, c := range bursts.bursts() {
			s.add(c)
		}
	}
	all := make([]point.Point, len(s.points))
	for index, c := range s.points {
		all[index] = c.Point
	}
	s.matcher = point.NewMatcher(all)
	return nil
}

func (s *search) discoverIn(ctx context.Context, from *sample, recent bool, bursts *scan) error {
	var since time.Time
	if recent {
		since = s.window.since
	}
	records, err := from.since(ctx, since, s.engine.Annotator.Workers)
	if err != nil {
		return err
	}
	read, err := s.engine.Annotator.Read(ctx, records, s.scale)
	if err != nil {
		return err
	}
	found, err := read.Discover(ctx)
	if err != nil {
		return err
	}
	for _, p := range found.All {
		c := candidate{Point: p, private: found.Private[p.ID]}
		if _, listed := point.BuiltinCatalogue().Index[p.ID]; recent && listed {
			c.tries = triesOfListed
		} else if recent {
			c.tries = triesOfUnlisted
		}
		s.add(c)
	}
	bursts.add(&read, recent, func(document int) bool { return recent || records[document].Date.Before(s.window.since) })
	return nil
}

// addNarrower adds the catalogue's narrower forms of the complaints so far. A wide one that was always common would hide their rise.
func (s *search) addNarrower() {
	catalogue := point.BuiltinCatalogue()
	for _, wide := range s.points {
		if at, listed := catalogue.Index[wide.ID]; listed && !wide.coded && wide.Polarity == opinion.Negative {
			for _, entry := range catalogue.Entries[at+1:][:catalogue.Entries[at].Children] {
				// A grave charge needs the stricter rule that only discovery gives it.
				if !entry.Grave {
					s.add(candidate{ID: entry.ID, Name: entry.Name, Polarity: entry.Polarity, Rules: []point.Rule{{Entry: entry.ID}}, tries: triesOfListed})
				}
			}
		}
	}
}

// add keeps the first point of each id.
func (s *search) add(c candidate) {
	if _, known := s.indexOf[c.Entry()]; !known {
		s.indexOf[c.Entry()], s.points = len(s.points), append(s.points, c)
	}
}

// want marks the points whose rows a query asks for.
func (s *search) want(query Query) error {
	asked := strings.TrimSpace(query.Point)
	s.asked = slices.IndexFunc(s.points, func(p candidate) bool { return strings.EqualFold(p.ID, asked) || strings.EqualFold(p.Name, asked) })
	if s.asked < 0 && asked != "" {
		return fmt.Errorf("%q is not among the points that were compared; give the id of a change, with the files and options that found it", asked)
	}
	for index := range s.points {
		s.points[index].listed = index == s.asked || query.Rows && s.asked < 0
	}
	return nil
}
