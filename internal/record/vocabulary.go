package record

import (
	"math/bits"
	"unicode/utf8"

	"github.com/chorus/chorus/internal/lang"
)

// A vocabulary estimates how many different words some texts have, in any order. Each takes far
// more memory than its letters, and in ids, logs or random characters nearly every word is new.
type vocabulary struct {
	// seen has a bit for each hash, and so many that few words share one.
	seen        []uint64
	words, most int
}

func newVocabulary(most int) *vocabulary {
	const bitsPerWord = 8
	return &vocabulary{seen: make([]uint64, most*bitsPerWord/64+1), most: most}
}

// add reports whether the words are now too many. A word is a run of letters
// and digits, or a pair of characters in a script that has no spaces.
func (v *vocabulary) add(text string) (tooMany bool) {
	var word uint64
	var previous rune
	for _, r := range text {
		switch lower := r | 0x20; {
		case 'a' <= lower && lower <= 'z' || '0' <= r && r <= '9':
			word, previous = mix(word, lower), 0
		case r < utf8.RuneSelf:
			v.mark(word)
			word, previous = 0, 0
		case lang.IsUnspaced(r):
			v.mark(word)
			v.mark(mix(mix(0, previous), r))
			word, previous = 0, r
		default:
			word, previous = mix(word, r), 0
		}
	}
	v.mark(word)
	return v.words > v.most
}

func mix(hash uint64, r rune) uint64 {
	const golden = 0x9e3779b97f4a7c15
	return (bits.RotateLeft64(hash, 23) ^ uint64(r)) * golden
}

func (v *vocabulary) mark(word uint64) {
	if word != 0 {
		bit, _ := bits.Mul64(word, uint64(64*len(v.seen)))
		v.words += int(^v.seen[bit/64] >> (bit % 64) & 1)
		v.seen[bit/64] |= 1 << (bit % 64)
	}
}

// outgrows reports whether a group is too much to work on at once. Only one that is long enough to have too many words is read.
func (b Budget) outgrows(group []Record) bool {
	const shortestNewWord = 3
	weight := weightOf(group)
	if length := weight - (recordOverhead-1)*len(group); weight > b.Ranked || length/shortestNewWord <= b.Vocabulary {
		return weight > b.Ranked
	}
	words := newVocabulary(b.Vocabulary)
	for _, r := range group {
		if words.add(r.Text) {
			return true
		}
	}
	return false
}
