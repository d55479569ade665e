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

	filled, words int
	// sentences counts the values that end as one does.
	sentences int
	// seen has a bit set for each value's hash, to estimate how many differ.
	seen *[sketchBits / 64]uint64
	// least is the start of the first value in byte order, as an example.
	least string

	ratings value.RatingSurvey
	dates   value.DateSurvey

	// last is the latest value that was neither a date nor a rating, since a
	// product's name or a language fills row after row.
	last      string
	lastWords int
}

const sketchBits = 1 << 16

// NewProfile returns the profile of a column with no rows yet.
func NewProfile(column string) *Profile {
	return &Profile{name: column, parsed: parseName(column)}
}

// Add counts a cell.
func (p *Profile) Add(file string, row int, cell string) {
	const longestExample = 16
	if cell = strings.TrimSpace(cell); value.IsMissing(cell) {
		return
	}
	if p.filled++; p.seen == nil {
		p.seen = new([sketchBits / 64]uint64)
	}
	if end := cell[len(cell)-1]; end == '.' || end == '!' || strings.HasSuffix(cell, "。") {
		p.sentences++
	}
	if cell == p.last {
		p.words += p.lastWords
		p.dates.Unread.Count++
		p.ratings.Unread.Count++
		return
	}
	words := CountWords(cell)
	p.words += words
	bit := xxh3.HashString(cell) % sketchBits
	p.seen[bit/64] |= 1 << (bit % 64)
	if start := cell[:min(len(cell), longestExample)]; p.least == "" || start < p.least {
		p.least = strings.Clone(start)
	}
	if isDate, isRating := p.dates.Add(file, row, cell, 1), p.ratings.Add(file, row, cell, 1); !isDate && !isRating {
		p.last, p.lastWords = cell, words
	}
}

// Merge adds the same column of another file.
func (p *Profile) Merge(other *Profile) {
	p.filled += other.filled
	p.words += other.words
	p.sentences += other.sentences
	if p.seen == nil {
		p.seen, p.least = other.seen, other.least
	} else if other.seen != nil {
		for i, word := range other.seen {
			p.seen[i] |= word
		}
		p.least = min(p.least, other.least)
	}
	p.ratings.Merge(&other.ratings)
	p.dates.Merge(&other.dates)
}

// Finish lets go of the last cell, which would keep a block of its file alive.
func (p *Profile) Finish() { p.last = "" }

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

func (p *Profile) distinct() float64 { return p.variety() * float64(p.filled) }

// isSentences reports whether most values are sentences, which no list of choices has.
func (p *Profile) isSentences() bool { return 2*p.sentences > p.filled }

// repeats reports whether the values recur as those of a product do.
func (p *Profile) repeats() bool { return p.filled > 1 && p.variety() < 0.51 }

// isWords reports whether the column holds more than numbers and dates.
func (p *Profile) isWords() bool {
	return 2*p.ratings.Count < p.filled && 2*p.dates.Written < p.filled && p.words > 0
}

// isProse reports whether the values read as free text, whatever the name.
func (p *Profile) isProse() bool {
	return p.isWords() && 2*p.words >= 5*p.filled && (p.variety() > 0.3 || p.words >= 12*p.filled)
}

func (p *Profile) isRatings() bool { return 2*p.ratings.Count > p.filled }

// CountWords counts roughly, and only as far as it takes to know prose. A
// number is no word, and two characters of Chinese or Japanese are one.
func CountWords(s string) int {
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
