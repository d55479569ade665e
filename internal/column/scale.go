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

// isOneScale reports whether the set's files need not be told apart.
func (s *ratedSet) isOneScale() bool {
	return s.hints.TellScale() || len(s.files) == 1 || s.ratings.Highest <= 5 && len(s.ratings.OutOf) < 2
}

// A RatedFile is a file whose ratings were surveyed elsewhere.
type RatedFile struct {
	Name    string
	Ratings value.RatingSurvey
	Columns Columns
}

// SettleScale finishes what ChooseFromSample began: it gives each file the key to its
// ratings, and returns the scale of most. all is the survey of the whole table.
func SettleScale(all value.RatingSurvey, files []*RatedFile, hints value.Hints) (chorus.Scale, []string, error) {
	whole, each := &ratedSet{ratings: all, hints: hints}, make([]*ratedSet, len(files))
	for i, file := range files {
		each[i] = &ratedSet{file.Ratings, hints, file.Name, []*Columns{&file.Columns}}
		whole.files = append(whole.files, &file.Columns)
	}
	if whole.isOneScale() {
		return settleScale([]*ratedSet{whole})
	}
	return settleScale(splitByScale(each))
}

// settleScale gives each file the key to its ratings, and returns the scale of
// most. Those on another are converted to it.
func settleScale(sets []*ratedSet) (scale chorus.Scale, notes []string, err error) {
	counts := map[float64]int{}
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
		if all.isOneScale() {
			sets = append(sets, all)
		} else {
			sets = append(sets, splitByScale(eachFile(byName[hints], hints))...)
		}
	}
	return sets
}

func eachFile(choosers []*chooser, hints value.Hints) (files []*ratedSet) {
	for _, c := range choosers {
		for i, p := range c.profileEachFile(c.Rating, c.RatingWords) {
			files = append(files, &ratedSet{p.ratings, hints, c.table.Files[i].Name, []*Columns{&c.files[i]}})
		}
	}
	return files
}

func splitByScale(files []*ratedSet) (sets []*ratedSet) {
	surveys := make([]*value.RatingSurvey, len(files))
	for i, file := range files {
		surveys[i] = &file.ratings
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
