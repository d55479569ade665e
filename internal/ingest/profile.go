package ingest

import (
	"math"
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/zeebo/xxh3"
)

// A profile is a column's totals. Each is a count, a sum or a union, so that
// none depends on the order of the rows.
type profile struct {
	name   string
	parsed name

	filled int
	words  int
	// seen has a bit set for each value's hash, to estimate how many differ.
	seen *[sketchBits / 64]uint64

	ratings         int
	lowest, highest float64
	// fractions counts the ratings that are not whole numbers.
	fractions int
	// outOf counts the ratings by the top of the scale that they state.
	outOf      map[float64]*tally
	badRatings tally

	dates dateProfile

	// last is the latest value that was neither a date nor a rating, since a
	// product's name or a language fills row after row.
	last      string
	lastWords int
}

const sketchBits = 1 << 16

func newProfile(column string) *profile {
	return &profile{name: column, parsed: parseName(column), lowest: math.Inf(1), highest: math.Inf(-1)}
}

func (p *profile) add(file string, row int, cell string) {
	if cell = strings.TrimSpace(cell); isMissing(cell) {
		return
	}
	if p.filled++; p.seen == nil {
		p.seen = new([sketchBits / 64]uint64)
	}
	if cell == p.last {
		p.words += p.lastWords
		p.dates.unread.count++
		p.badRatings.count++
		return
	}
	words := countWords(cell)
	p.words += words
	bit := xxh3.HashString(cell) % sketchBits
	p.seen[bit/64] |= 1 << (bit % 64)
	isDate := p.dates.add(file, row, cell)

	rating, top, ok := parseRating(cell)
	if !ok {
		if p.badRatings.add(file, row, cell); !isDate {
			p.last, p.lastWords = cell, words
		}
		return
	}
	p.ratings++
	p.lowest, p.highest = min(p.lowest, rating), max(p.highest, rating)
	if rating != math.Trunc(rating) {
		p.fractions++
	}
	if top > 0 {
		p.stating(top).add(file, row, cell)
	}
}

// stating returns the tally of the ratings whose scale ends at top.
func (p *profile) stating(top float64) *tally {
	if p.outOf == nil {
		p.outOf = map[float64]*tally{}
	}
	// Rounding bounds the map, whatever fractions a column holds.
	if top = math.Ceil(top); p.outOf[top] == nil {
		p.outOf[top] = &tally{}
	}
	return p.outOf[top]
}

func (p *profile) merge(other *profile) {
	p.filled += other.filled
	p.words += other.words
	if p.seen == nil {
		p.seen = other.seen
	} else if other.seen != nil {
		for i, word := range other.seen {
			p.seen[i] |= word
		}
	}
	p.ratings += other.ratings
	p.lowest, p.highest = min(p.lowest, other.lowest), max(p.highest, other.highest)
	p.fractions += other.fractions
	for top, stated := range other.outOf {
		p.stating(top).merge(*stated)
	}
	p.badRatings.merge(other.badRatings)
	p.dates.merge(other.dates)
}

// variety estimates the share of the values that are distinct, by linear counting.
func (p *profile) variety() float64 {
	if p.filled == 0 {
		return 0
	}
	unset := sketchBits
	for _, word := range p.seen {
		unset -= bits.OnesCount64(word)
	}
	return min(1, sketchBits*math.Log(sketchBits/float64(unset))/float64(p.filled))
}

// repeats reports whether the values recur as those of a product do.
func (p *profile) repeats() bool { return p.filled > 1 && p.variety() < 0.51 }

// isWords reports whether the column holds more than numbers and dates.
func (p *profile) isWords() bool {
	return 2*p.ratings < p.filled && 2*p.dates.written < p.filled && p.words > 0
}

// isProse reports whether the values read as free text, whatever the name.
func (p *profile) isProse() bool {
	return p.isWords() && 2*p.words >= 5*p.filled && (p.variety() > 0.3 || p.words >= 12*p.filled)
}

func (p *profile) isRatings() bool { return 2*p.ratings > p.filled }

// countWords counts roughly, and only as far as it takes to know prose. A
// number is no word, and two characters of Chinese or Japanese are one.
func countWords(s string) int {
	const enough = 400
	s = s[:min(len(s), enough)]
	if s == "" || len(s) < 30 && s[0] <= '9' && !strings.ContainsFunc(s, func(r rune) bool { return r < '+' || r > '9' }) {
		return 0
	}
	words := 1 + strings.Count(s, " ")
	if 20*words < len(s) || len(s) < 20 && s[0] >= 0xe0 {
		words += (len(s) - utf8.RuneCountInString(s)) / 4
	}
	return words
}

// isMissing knows the ways in which programs and people write "no value".
func isMissing(cell string) bool {
	switch cell {
	case "", "-", "--", "–", "—", "?", "NA", "N/A", "n/a", "na", "#N/A", "NaN", "nan", "NaT", "null", "NULL", "Null", "None", "none", `\N`, "<NA>":
		return true
	}
	return false
}
