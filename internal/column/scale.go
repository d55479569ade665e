package column

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/phrase"
	"github.com/chorus/chorus/internal/value"
)

// A ratedSet is files that are taken to rate on one scale.
type ratedSet struct {
	ratings value.RatingSurvey
	hints   value.Hints
	file    string
	files   []*Columns
}

func (s *ratedSet) add(other *ratedSet) {
	s.ratings.Merge(&other.ratings)
	s.file, s.hints, s.files = cmp.Or(s.file, other.file), other.hints, append(s.files, other.files...)
}

// settleScale gives each file the key to its ratings, and returns the scale of
// most. Those on another are converted to it.
func settleScale(choosers []*chooser) (scale chorus.Scale, notes []string, err error) {
	sets, counts := ratedSets(choosers), map[float64]int{}
	keys := make([]value.RatingKey, len(sets))
	for i, set := range sets {
		key, said, err := set.ratings.Key(set.hints)
		if err != nil {
			return scale, nil, err
		}
		keys[i], notes = key, append(notes, said...)
		counts[key.From.Max] += set.ratings.Count
	}
	for _, key := range keys {
		// Verdicts cannot hold finer ratings.
		switch from := key.From; {
		case from.Max == scale.Max:
			scale.Min = min(scale.Min, from.Min)
		case scale == chorus.Scale{}, scale.Max == 1, from.Max != 1 && cmp.Or(counts[from.Max]-counts[scale.Max], cmp.Compare(scale.Max, from.Max)) > 0:
			scale = from
		}
	}
	for i, set := range sets {
		key, where := keys[i], phrase.Printable(set.file)
		if len(set.files) > 1 {
			where += fmt.Sprintf(" and %d more", len(set.files)-1)
		}
		unused := key.From.Max == 1 && scale.Max != 1
		if unused {
			notes = append(notes, fmt.Sprintf("%s: column %q is not used for ratings, since it has verdicts and other files rate %s", where, set.hints.Name, scale))
		} else if key.From.Max != scale.Max {
			key.To = scale
			notes = append(notes, fmt.Sprintf("%s: ratings on the scale %s are converted to %s, that of most; --rating-scale puts all files on one", where, key.From, scale))
		}
		for _, file := range set.files {
			key.RatingWords = file.RatingWords
			if file.RatingKey = key; unused {
				file.Rating, file.RatingKey = "", value.RatingKey{}
			}
		}
	}
	return scale, notes, nil
}

// ratedSets sorts the files by their scale. Those whose ratings have one name
// share it, unless a file states its own or plainly stops at 5.
func ratedSets(choosers []*chooser) (sets []*ratedSet) {
	var names []value.Hints
	byName := map[value.Hints][]*chooser{}
	for _, c := range choosers {
		if p := c.named(c.Rating); p != nil && p.ratings.Count > 0 {
			hints := value.Hints{Name: p.name, Given: c.asked.Scale, Expected: c.From}
			if byName[hints] == nil {
				names = append(names, hints)
			}
			byName[hints] = append(byName[hints], c)
		}
	}
	for _, hints := range names {
		all := &ratedSet{}
		for _, c := range byName[hints] {
			set := &ratedSet{ratings: c.named(c.Rating).ratings, hints: hints, file: c.table.Files[0].Name}
			for i := range c.files {
				set.files = append(set.files, &c.files[i])
			}
			all.add(set)
		}
		if hints.TellScale() || len(all.files) == 1 || all.ratings.Highest <= 5 && len(all.ratings.OutOf) < 2 {
			sets = append(sets, all)
		} else {
			sets = append(sets, splitByScale(byName[hints], hints)...)
		}
	}
	return sets
}

func splitByScale(choosers []*chooser, hints value.Hints) (sets []*ratedSet) {
	var files []*ratedSet
	var surveys []*value.RatingSurvey
	for _, c := range choosers {
		for i, p := range c.profileEachFile(c.Rating, c.RatingWords) {
			files, surveys = append(files, &ratedSet{p.ratings, hints, c.table.Files[i].Name, []*Columns{&c.files[i]}}), append(surveys, &p.ratings)
		}
	}
	byTop := map[float64]*ratedSet{}
	for i, top := range value.OwnTops(surveys) {
		if byTop[top] == nil {
			byTop[top] = &ratedSet{}
			sets = append(sets, byTop[top])
		}
		byTop[top].add(files[i])
	}
	return slices.DeleteFunc(sets, func(set *ratedSet) bool { return set.ratings.Count == 0 })
}
