package report

import (
	"math"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/typeset"
)

const (
	// minRanked is the fewest opinions, or reviews, that a group's share is taken of.
	minRanked = 20
	// minMentions keeps a product that lacks a feature from being the best on it.
	minMentions = 3
)

// A leaderboard holds the best and the worst group on each overall theme, by both measures.
type leaderboard map[contest]*extremes

// A contest is won by the share of praise, or with byComplaints by the fewest reviews
// that complain. Nobody praises bugs, so the first would say nothing of them.
type contest struct {
	theme, language string
	byComplaints    bool
}

type extremes struct{ best, worst standing }

// A standing is a group's share of good outcomes, with its 95% Wilson
// interval. Ranking by the interval keeps a lucky small group from the top.
type standing struct {
	group        string
	byComplaints bool
	good, of     int
	low, high    float64
}

func (l leaderboard) add(group *chorus.Summary) {
	for _, theme := range group.OverallThemes {
		l.enter(theme, standing{group: group.Group, good: theme.Positive, of: theme.Positive + theme.Negative})
		l.enter(theme, standing{group: group.Group, byComplaints: true, good: group.Documents - theme.Negative, of: group.Documents})
	}
}

func (l leaderboard) enter(theme chorus.Theme, next standing) {
	if next.of < minRanked || theme.Documents < minMentions {
		return
	}
	next.low, next.high = wilson(float64(next.good), float64(next.of))
	key := contest{theme.Name, theme.Language, next.byComplaints}
	e := l[key]
	if e == nil {
		l[key] = &extremes{next, next}
		return
	}
	if next.low > e.best.low {
		e.best = next
	}
	if next.high < e.worst.high {
		e.worst = next
	}
}

// on returns an overall theme's extremes, or nil unless they are clearly apart.
func (l leaderboard) on(theme chorus.Theme) *extremes {
	if e := l[contest{theme.Name, theme.Language, theme.Negative > theme.Positive}]; e != nil && e.best.low > e.worst.high {
		return e
	}
	return nil
}

func wilson(k, n float64) (low, high float64) {
	const z = 1.96
	centre := (k + z*z/2) / (n + z*z)
	spread := z * math.Sqrt(k*(n-k)/n+z*z/4) / (n + z*z)
	return centre - spread, centre + spread
}

func (s standing) share() string {
	if s.byComplaints {
		return opinion.Percent(s.of-s.good, s.of) + " of " + typeset.Thousands(s.of) + " reviews complain"
	}
	return opinion.Percent(s.good, s.of) + " praise, in " + typeset.Thousands(s.of) + " opinions"
}

func (o Options) standingPhrase(s standing) string {
	if o.masks {
		s.group = o.Masker().Name(s.group)
	}
	return o.GroupName(s.group) + " (" + s.share() + ")"
}
