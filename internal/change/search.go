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
	// ofRecent marks one that only the recent documents bore out. It was fitted to them, so they make it more often by that alone.
	ofRecent bool
	// listed marks one whose rows are kept.
	listed bool
}

// discover looks among all documents, whatever their dates, and then among the recent by themselves, where a new complaint is not drowned.
func (s *search) discover(ctx context.Context, in *Input) error {
	s.indexOf = map[opinion.ID]int{}
	var all []point.Point
	add := func(found engine.Points, ofRecent bool) {
		for _, p := range found.All {
			if _, known := s.indexOf[p.Entry()]; !known {
				s.indexOf[p.Entry()], all = len(all), append(all, p)
				s.points = append(s.points, candidate{Point: p, private: found.Private[p.ID], ofRecent: ofRecent})
			}
		}
	}
	add(engine.Points{All: s.engine.Annotator.Coded()}, false)
	for _, from := range []struct {
		*sample
		since time.Time
	}{{&in.fair, time.Time{}}, {&in.latest, s.window.since}} {
		if s.engine.Annotator.Points == 0 {
			break
		}
		records, err := from.sample.since(ctx, from.since, s.engine.Annotator.Workers)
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
		add(found, !from.since.IsZero())
	}
	s.matcher = point.NewMatcher(all)
	return nil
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
