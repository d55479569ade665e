package lang

import (
	_ "embed"
	"encoding/binary"
	"slices"
	"strings"
	"sync"
)

// spellingFile is a line of codes, and then for each bucket a byte for each
// language: a logistic regression on a word's hashed runs of letters, which
// training/languages/train.py fits. It is read where it is embedded.
//
//go:embed spelling.bin
var spellingFile string

const (
	bucketBits = 14
	columns    = 40
	longestRun = 4
	// longestWord keeps a word's sums within sixteen bits.
	longestWord = 60

	// nat is the doubt that makes a language e times less likely.
	nat = 16
	// mostDoubt keeps a name or a borrowed word from deciding alone.
	mostDoubt = 7 * nat
)

// spelled returns the languages that are known by their spelling, in the order of doubts.
var spelled = sync.OnceValue(func() (all []Code) {
	header, _, _ := strings.Cut(spellingFile, "\n")
	for code := range strings.FieldsSeq(header) {
		all = append(all, Code(code))
	}
	return all
})

// doubts say how much less likely some words are in each language than in the
// one that each word best fits. Four are packed in a number, to be added at once.
type doubts [columns / 4]uint64

// add counts in the words of other.
func (d *doubts) add(other *doubts) {
	for at := range d {
		d[at] += other[at]
	}
}

// of returns the doubt that the words are in spelled()[index].
func (d *doubts) of(index int) int { return int(uint16(d[index/4] >> (index % 4 * 16))) }

// doubtsOf weighs a lower-case word's spelling.
func doubtsOf(word string) (found doubts) {
	table := spellingFile[len(spellingFile)-columns<<bucketBits:]
	// Even and odd columns are added apart, four to a number.
	var even, odd [columns / 8]uint64
	add := func(hash uint32) {
		const lowBytes = 0x00ff00ff00ff00ff
		row := table[int(hash*2654435761>>(32-bucketBits))*columns:][:columns]
		for at := range even {
			eight := binary.LittleEndian.Uint64([]byte(row[8*at : 8*at+8]))
			even[at] += eight & lowBytes
			odd[at] += eight >> 8 & lowBytes
		}
	}
	letters := []rune(" " + word[:min(len(word), longestWord)] + " ")
	for start := range len(letters) - 1 {
		hash := uint32(2166136261) // FNV-1a
		for at, letter := range letters[start:] {
			if start > 0 && at == longestRun {
				break
			}
			if hash = (hash ^ uint32(letter)) * 16777619; at < longestRun || at == len(letters)-1 {
				add(hash)
			}
		}
	}
	var sums [columns]uint16
	for at := range columns / 2 {
		sums[2*at], sums[2*at+1] = uint16(even[at/4]>>(at%4*16)), uint16(odd[at/4]>>(at%4*16))
	}
	known := sums[:len(spelled())]
	best := slices.Max(known)
	for at, sum := range known {
		found[at/4] |= uint64(min(best-sum, mostDoubt)) << (at % 4 * 16)
	}
	return found
}
