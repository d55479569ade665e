package report

import (
	"math"

	"github.com/chorus/chorus"
)

// minOpinions is the fewest opinions on a theme that a group is ranked by.
const minOpinions = 20

// A leaderboard holds, for each overall theme, the groups with the highest and the lowest share of praise.
type leaderboard map[themeKey]*extremes

type themeKey struct{ name, language string }

type extremes struct{ best, worst standing }

// A standing is a group's share of positive opinions, with its 95% Wilson
// interval. Ranking by the interval keeps a lucky small group from the top.
type standing struct {
	group              string
	positive, opinions int
	low, high          float64
}

func (l leaderboard) add(group *chorus.Summary) {
	for _, theme := range group.OverallThemes {
		if theme.Positive+theme.Negative < minOpinions {
			continue
		}
		next, key := newStanding(group.Group, theme), themeKey{theme.Name, theme.Language}
		e := l[key]
		if e == nil {
			l[key] = &extremes{next, next}
			continue
		}
		if next.low > e.best.low {
			e.best = next
		}
		if next.high < e.worst.high {
			e.worst = next
		}
	}
}

// on returns a theme's extremes, or nil unless they are clearly apart.
func (l leaderboard) on(theme chorus.Theme) *extremes {
	if e := l[themeKey{theme.Name, theme.Language}]; e != nil && e.best.low > e.worst.high {
		return e
	}
	return nil
}

func newStanding(group string, theme chorus.Theme) standing {
	const z = 1.96
	opinions := theme.Positive + theme.Negative
	n, k := float64(opinions), float64(theme.Positive)
	centre := (k + z*z/2) / (n + z*z)
	spread := z * math.Sqrt(k*(n-k)/n+z*z/4) / (n + z*z)
	return standing{group, theme.Positive, opinions, centre - spread, centre + spread}
}

func (s standing) share() string {
	return percent(s.positive, s.opinions) + " praise, in " + thousands(s.opinions) + " opinions"
}
