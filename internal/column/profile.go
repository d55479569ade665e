package column

import (
	"math"
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/zeebo/xxh3"

	"github.com/chorus/chorus/internal/value"
)

// A Profile is a column's totals. Each is a count, a sum or a union, so that
// none depends on the order of the rows.
type Profile struct {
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
	outOf      map[float64]*value.Tally
	badRatings value.Tally

	dates value.DateSurvey

	// last is the latest value that was neither a date nor a rating, since a
	// product's name or a language fills row after row.
	last      string
	lastWords int
}

const sketchBits = 1 << 16

// NewProfile returns the profile of a column with no rows yet.
func NewProfile(column string) *Profile {
	return &Profile{name: column, parsed: parseName(column), lowest: math.Inf(1), highest: math.Inf(-1)}
}

// Add counts a cell.
func (p *Profile) Add(file string, row int, cell string) {
	if cell = strings.TrimSpace(cell); value.IsMissing(cell) {
		return
	}
	if p.filled++; p.seen == nil {
		p.seen = new([sketchBits / 64]uint64)
	}
	if cell == p.last {
		p.words += p.lastWords
		p.dates.Unread.Count++
		p.badRatings.Count++
		return
	}
	words := countWords(cell)
	p.words += words
	bit := xxh3.HashString(cell) % sketchBits
	p.seen[bit/64] |= 1 << (bit % 64)
	isDate := p.dates.Add(file, row, cell)

	rating, top, ok := value.ParseRating(cell)
	if !ok {
		if p.badRatings.Add(file, row, cell); !isDate {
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
		p.stating(top).Add(file, row, cell)
	}
}

// stating returns the Tally of the ratings whose scale ends at top.
func (p *Profile) stating(top float64) *value.Tally {
	if p.outOf == nil {
		p.outOf = map[float64]*value.Tally{}
	}
	// Rounding bounds the map, whatever fractions a column holds.
	if top = math.Ceil(top); p.outOf[top] == nil {
		p.outOf[top] = &value.Tally{}
	}
	return p.outOf[top]
}

// Finish lets go of the last cell, which would keep a block of its file alive.
func (p *Profile) Finish() { p.last = "" }

// Merge adds the same column of another file.
func (p *Profile) Merge(other *Profile) {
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
		p.stating(top).Merge(*stated)
	}
	p.badRatings.Merge(other.badRatings)
	p.dates.Merge(other.dates)
}

// variety estimates the share of the values that are distinct, by linear counting.
func (p *Profile) variety() float64 {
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
func (p *Profile) repeats() bool { return p.filled > 1 && p.variety() < 0.51 }

// isWords reports whether the column holds more than numbers and dates.
func (p *Profile) isWords() bool {
	return 2*p.ratings < p.filled && 2*p.dates.Written < p.filled && p.words > 0
}

// isProse reports whether the values read as free text, whatever the name.
func (p *Profile) isProse() bool {
	return p.isWords() && 2*p.words >= 5*p.filled && (p.variety() > 0.3 || p.words >= 12*p.filled)
}

func (p *Profile) isRatings() bool { return 2*p.ratings > p.filled }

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
