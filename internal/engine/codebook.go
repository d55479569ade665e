package engine

import (
	"cmp"
	"context"
	"slices"

	"github.com/chorus/chorus/internal/finding"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/point"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/theme"
)

// A Matcher finds where a corpus speaks of some entries, in the order of its
// tokens. An annotation whose polarity it leaves Unknown goes to the Judge.
type Matcher interface {
	Match(ctx context.Context, corpus *text.Corpus, workers int) ([]opinion.Annotation, error)
}

// A Codebook is entries, and the means to find them. It does not change once
// made, so groups share one and each extends it with its own.
type Codebook struct {
	// Entries are the themes, which are all counted. Shown are those to report, in the order that breaks ties.
	Entries, Shown []finding.Entry
	// runnersUp are not shown, but the overview ranks them with those that are.
	runnersUp []finding.Entry
	matchers  []Matcher
	// own are the points to choose from. Those of the whole file may be counted beside them.
	own, file Points
	// coded are the points of the user's codebook.
	coded        Points
	pointMatcher *point.Matcher
}

// Name returns the name of a theme, or "" for the zero ID.
func (c *Codebook) Name(id opinion.ID) string {
	if at := indexOf(c.Entries, id); at >= 0 {
		return c.Entries[at].Name
	}
	return ""
}

// Themes are those that were discovered in some documents.
// An overview ranks the RunnersUp too, and the Hidden are only counted.
type Themes struct{ Shown, RunnersUp, Hidden []theme.Theme }

// withWorstShown returns themes with the largest complaints of a batch among those shown. Discovery
// only estimates them. Each takes the place of the least talked of that is not one.
func (t Themes) withWorstShown(b *batch) Themes {
	if len(t.RunnersUp) == 0 {
		return t
	}
	var counts, one opinion.Tally
	for from, to := 0, 0; from < len(b.annotations); from = to {
		end := b.corpus.Documents[b.corpus.Sentences[b.annotations[from].Sentence].Document].To
		for to < len(b.annotations) && b.annotations[to].Sentence < end {
			to++
		}
		one.SetDocument(opinion.Unknown, nil, b.annotations[from:to])
		counts.Add(&one)
	}
	shown, all := len(t.Shown), slices.Concat(t.Shown, t.RunnersUp)
	count, worstFirst := make([]opinion.Counts, len(all)), make([]int, len(all))
	for index := range all {
		count[index], worstFirst[index] = counts.Of(all[index].ID()), index
	}
	slices.SortStableFunc(worstFirst, func(i, j int) int { return cmp.Compare(count[j].Negative, count[i].Negative) })
	worst, rest := worstFirst[:theme.ComplaintPlaces(shown)], worstFirst[theme.ComplaintPlaces(shown):]
	rest = slices.DeleteFunc(rest, func(index int) bool { return index >= shown })
	slices.SortStableFunc(rest, func(i, j int) int { return cmp.Compare(count[i].Documents, count[j].Documents) })
	for _, index := range worst {
		if index >= shown && count[index].Negative >= theme.FewestDocuments {
			all[index], all[rest[0]], rest = all[rest[0]], all[index], rest[1:]
		}
	}
	return Themes{all[:shown:shown], all[shown:], t.Hidden}
}

// withThemes returns c with more themes to count. It shows only the named and the found ones.
func (c *Codebook) withThemes(named []theme.Theme, found Themes, hidden ...theme.Theme) *Codebook {
	book := new(*c)
	book.Entries, book.matchers, book.Shown, book.runnersUp = slices.Clip(c.Entries), slices.Clip(c.matchers), nil, nil
	var added []theme.Theme
	for index, t := range slices.Concat(named, found.Shown, found.RunnersUp, found.Hidden, hidden) {
		entry := finding.Entry{ID: t.ID(), Name: t.Name, Language: t.Language}
		if index >= len(named) && indexOf(book.Shown, entry.ID) >= 0 {
			continue // the user's theme of that name stands for it
		}
		if past := index - len(named) - len(found.Shown); past < 0 {
			book.Shown = append(book.Shown, entry)
		} else if past < len(found.RunnersUp) {
			book.runnersUp = append(book.runnersUp, entry)
		}
		if indexOf(book.Entries, entry.ID) < 0 {
			book.Entries, added = append(book.Entries, entry), append(added, t)
		}
	}
	if len(added) > 0 {
		book.matchers = append(book.matchers, theme.NewMatcher(added))
	}
	return book
}

// setPoints gives a codebook that is being made its points, and others to count too.
func (c *Codebook) setPoints(own, file Points) {
	c.own, c.file, c.pointMatcher = own, file, point.NewMatcher(own.All, file.All)
}

// counted returns every point that is counted, the user's first and then a group's own.
func (c *Codebook) counted() []finding.Point {
	points := append(c.coded.entries(c.coded.All), c.own.entries(c.own.All)...)
	for _, p := range c.file.entries(c.file.All) {
		if !slices.ContainsFunc(points, func(own finding.Point) bool { return own.ID == p.ID }) {
			points = append(points, p)
		}
	}
	return points
}

// match returns the mentions of themes in a corpus by their first token, and then as
// Shown has them. Entries depends on the other groups of a run, so it must decide nothing.
func (c *Codebook) match(ctx context.Context, corpus *text.Corpus, workers int) (all []opinion.Annotation, err error) {
	for _, matcher := range c.matchers {
		found, err := matcher.Match(ctx, corpus, workers)
		if err != nil {
			return nil, err
		}
		all = mergedByToken(all, found)
	}
	for from, to := 0, 0; from < len(all); from = to {
		for to < len(all) && all[to].From == all[from].From {
			to++
		}
		if to-from > 1 {
			slices.SortStableFunc(all[from:to], func(a, b opinion.Annotation) int {
				return cmp.Compare(indexOf(c.Shown, a.Entry), indexOf(c.Shown, b.Entry))
			})
		}
	}
	return all, nil
}

// mergedByToken joins two runs that are in order, which takes a stable sort far longer.
func mergedByToken(a, b []opinion.Annotation) []opinion.Annotation {
	if len(a) == 0 {
		return b
	}
	i, j, all := len(a)-1, len(b)-1, slices.Grow(a, len(b))[:len(a)+len(b)]
	for j >= 0 {
		if i >= 0 && all[i].From > b[j].From {
			all[i+j+1], i = all[i], i-1
		} else {
			all[i+j+1], j = b[j], j-1
		}
	}
	return all
}

func indexOf(entries []finding.Entry, id opinion.ID) int {
	return slices.IndexFunc(entries, func(entry finding.Entry) bool { return entry.ID == id })
}

func idsOf(entries []finding.Entry) []opinion.ID {
	ids := make([]opinion.ID, len(entries))
	for index, entry := range entries {
		ids[index] = entry.ID
	}
	return ids
}
