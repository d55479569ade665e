// Package codebook is a list of points to count, and the YAML file that holds one.
//
// A [Book] holds words alone, so a person can edit it and it outlives the model
// that matches it. Give one to chorus.Options.Codebook. The least is:
//
//	version: 1
//	points:
//	  - id: dies-early
//	    name: Stops working after a few months
//	    polarity: negative
package codebook

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Version is that of the books that this release writes. It reads those of every earlier release too.
const Version = 1

// The limits of a book.
const (
	// MaxBytes is the most in a file, and in all of a book's texts together.
	MaxBytes = 1 << 20
	// MaxPoints is the most points in a book.
	MaxPoints = 200
	// MaxItems is the most in each list of a point.
	MaxItems = 100
	// MaxLength is the most characters in an example or a counter-example.
	MaxLength = 20_000
	// MaxNameLength is the most characters in any other text.
	MaxNameLength = 200
)

// A Book is the points to count.
type Book struct {
	Version int     `json:"version"`
	Points  []Point `json:"points"`
}

// A Point is a complaint or a praise. Whether a review makes it depends on that review and this Point alone.
type Point struct {
	// ID names the point in results. It has letters, digits, hyphens, underscores and full stops.
	// [Parse] makes a missing one with [IDOf].
	ID       string   `json:"id"`
	Name     string   `json:"name"`
	Polarity Polarity `json:"polarity"`
	// Means has the statements to look for, in place of Name, which is then only a label.
	// A review makes the point if it makes any of them. The id of a built-in point stands for that point.
	Means []string `json:"means,omitempty"`
	// Keywords are words or phrases. A clause on the point's side that has one makes the point.
	Keywords []string `json:"keywords,omitempty"`
	// Examples are texts that make the point, and CounterExamples texts that do not. Each brings along those like it.
	Examples        []string `json:"examples,omitempty"`
	CounterExamples []string `json:"counter_examples,omitempty"`
	// Match is empty for Normal.
	Match Match `json:"match,omitempty"`
}

// Polarity is a point's side.
type Polarity string

// A complaint is Negative, and a praise is Positive.
const (
	Negative Polarity = "negative"
	Positive Polarity = "positive"
)

// Match is how plainly a review must make a point to count.
type Match string

// The stricter the match, the fewer reviews count.
const (
	Strictest Match = "strictest"
	Stricter  Match = "stricter"
	Strict    Match = "strict"
	Normal    Match = "normal"
	Loose     Match = "loose"
	Looser    Match = "looser"
	Loosest   Match = "loosest"
)

// Matches returns each Match, from the strictest to the loosest.
func Matches() []Match { return []Match{Strictest, Stricter, Strict, Normal, Loose, Looser, Loosest} }

// IDOf returns an ID for a name: its words in lower case, with hyphens between.
func IDOf(name string) string {
	name = strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(name))
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !isInWord(r) }), "-")
}

func isInWord(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.M) }

// An Error is a mistake in a book.
type Error struct {
	// File is empty unless the book was loaded, and Line is 0 unless it was parsed.
	File string
	Line int
	// Point counts from 1, and is 0 for a mistake that is in no one point.
	Point int
	Cause string
}

// Error returns the place and the cause.
func (e *Error) Error() string {
	var place []string
	if e.File != "" {
		place = append(place, e.File)
	}
	if e.Line > 0 {
		place = append(place, fmt.Sprintf("line %d", e.Line))
	} else if e.Point > 0 {
		place = append(place, fmt.Sprintf("point %d", e.Point))
	}
	if place == nil {
		return e.Cause
	}
	return strings.Join(place, ", ") + ": " + e.Cause
}

// A list is a field of a Point that has texts.
type list struct {
	field   string
	texts   *[]string
	longest int
}

func (p *Point) lists() []list {
	return []list{
		{"means", &p.Means, MaxNameLength}, {"keywords", &p.Keywords, MaxNameLength},
		{"examples", &p.Examples, MaxLength}, {"counter_examples", &p.CounterExamples, MaxLength},
	}
}

// A place is in a book. Its point and item count from 1, and each part is zero where the whole is meant.
type place struct {
	point int
	field string
	item  int
}

// Check returns a book's first mistake, as an [*Error].
func (b *Book) Check() error {
	if mistakes := b.mistakes(nil); mistakes != nil {
		return mistakes[0]
	}
	return nil
}

// mistakes takes the lines of the places that a file has.
func (b *Book) mistakes(lines map[place]int) (found []*Error) {
	require := func(holds bool, at place, cause string, args ...any) bool {
		if !holds {
			line, known := lines[at]
			if !known {
				line = lines[place{point: at.point}]
			}
			found = append(found, &Error{Line: line, Point: at.point, Cause: fmt.Sprintf(cause, args...)})
		}
		return holds
	}
	require(b.Version != 0, place{field: "version"}, `the version is missing; start with "version: %d"`, Version)
	require(b.Version >= 0 && b.Version <= Version, place{field: "version"}, "the book is of version %d, and this chorus reads up to version %d", b.Version, Version)
	require(len(b.Points) > 0, place{field: "points"}, "there are no points")
	if !require(len(b.Points) <= MaxPoints, place{point: MaxPoints + 1}, "a book can have at most %d points, and this has %d", MaxPoints, len(b.Points)) {
		return found
	}
	size, ids := 0, map[string]int{}
	for index, p := range b.Points {
		at := func(field string) place { return place{point: index + 1, field: field} }
		checkText := func(at place, text string, longest int) bool {
			size += len(text)
			return require(strings.TrimSpace(text) != "", at, "%s is missing or empty", nameOf(at)) &&
				require(utf8.ValidString(text), at, "%s is not UTF-8", nameOf(at)) &&
				require(utf8.RuneCountInString(text) <= longest, at, "%s can have at most %d characters", nameOf(at), longest) &&
				require(strings.ContainsFunc(text, isInWord), at, "%s has no word", nameOf(at))
		}
		if checkText(at("name"), p.Name, MaxNameLength) && checkText(at("id"), p.ID, MaxNameLength) {
			require(!strings.ContainsFunc(p.ID, func(r rune) bool { return !isInWord(r) && !strings.ContainsRune("-_.", r) }), at("id"),
				"the id %q can have only letters, digits, hyphens, underscores and full stops, as in %s", p.ID, IDOf(p.ID))
			earlier, taken := ids[strings.ToLower(p.ID)]
			require(!taken, at("id"), "the id %s is already that of point %d; give each point its own", p.ID, earlier)
			ids[strings.ToLower(p.ID)] = index + 1
		}
		if require(p.Polarity != "", at("polarity"), "polarity is missing; write negative for a complaint, or positive for a praise") {
			require(p.Polarity == Negative || p.Polarity == Positive, at("polarity"), "polarity must be negative or positive, not %.40q", p.Polarity)
		}
		require(p.Match == "" || slices.Contains(Matches(), p.Match), at("match"), "match must be one of %s, not %.40q", joined(Matches()), p.Match)
		for _, l := range p.lists() {
			if require(len(*l.texts) <= MaxItems, at(l.field), "a point can have at most %d %s, and this has %d", MaxItems, l.field, len(*l.texts)) {
				for item, text := range *l.texts {
					checkText(place{index + 1, l.field, item + 1}, text, l.longest)
				}
			}
		}
		for item, text := range p.CounterExamples[:min(len(p.CounterExamples), MaxItems)] {
			require(!slices.Contains(p.Examples, text), place{index + 1, "counter_examples", item + 1}, "%.60q is both an example and a counter-example", text)
		}
	}
	require(size <= MaxBytes, place{}, "a book can have at most %d bytes", MaxBytes)
	return found
}

func nameOf(at place) string {
	if at.item > 0 {
		return fmt.Sprintf("item %d of %s", at.item, at.field)
	}
	return at.field
}

func joined[Text ~string](texts []Text) string {
	all := make([]string, len(texts))
	for index, text := range texts {
		all[index] = string(text)
	}
	return strings.Join(all, ", ")
}
