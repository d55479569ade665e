package chorus

import (
	"bytes"
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/internal/text"
)

// shortestDuplicate is the length in words from which two equal texts are one
// review posted twice. Below it, they are two people who both wrote "Good".
const shortestDuplicate = 10

// A record is a document on its way through a run.
type record struct {
	*Document
	// key is a hash of the folded text. Its order is random, and fixed by content.
	key uint64
	// position counts from 1 in the input.
	position int
}

func recordsOf(documents []Document, workers int) []record {
	records := make([]record, len(documents))
	parallel.Chunks(len(documents), 1024, workers, func(_, from, to int) {
		var folded []byte
		for index := from; index < to; index++ {
			folded = fold(folded, documents[index].Text)
			records[index] = record{&documents[index], xxh3.Hash(folded), index + 1}
		}
	})
	return records
}

// fold overwrites buffer with text less its white space and the case of its
// ASCII letters, in which the copies of a review may differ.
func fold(buffer []byte, text string) []byte {
	buffer = slices.Grow(buffer[:0], len(text))[:len(text)]
	kept := 0
	for at := range len(text) {
		buffer[kept] = text[at] | 0x20
		kept += int(uint32(' '-int32(text[at])) >> 31) // no branch: spaces come at random
	}
	return buffer[:kept]
}

func (r record) source() Source {
	if r.Source == (Source{}) {
		return Source{Row: r.position}
	}
	return r.Source
}

// groupsOf returns the records of each group, in order of the groups' names.
func groupsOf(records []record) [][]record {
	members := map[string][]record{}
	for from, to := 0, 0; from < len(records); from = to {
		name := records[from].Group
		for to < len(records) && records[to].Group == name {
			to++
		}
		if known := members[name]; known != nil {
			members[name] = append(known, records[from:to]...)
		} else {
			members[name] = records[from:to:to] // most exports keep a product's rows together
		}
	}
	groups := make([][]record, 0, len(members))
	for _, name := range slices.Sorted(maps.Keys(members)) {
		groups = append(groups, members[name])
	}
	return groups
}

// byContent orders records by all that can change a result, and only then by
// their place in the input.
func byContent(a, b record) int {
	if a.key != b.key {
		return cmp.Compare(a.key, b.key)
	}
	return cmp.Or(
		strings.Compare(a.Text, b.Text), cmp.Compare(ratingOr(a.Rating, math.Inf(1)), ratingOr(b.Rating, math.Inf(1))),
		a.Date.Compare(b.Date), strings.Compare(a.Group, b.Group), strings.Compare(a.ID, b.ID), byPosition(a, b))
}

func byPosition(a, b record) int { return cmp.Compare(a.position, b.position) }

func ratingOr(rating *float64, otherwise float64) float64 {
	if rating == nil {
		return otherwise
	}
	return *rating
}

// withoutDuplicates drops, in place, the later copies among records sorted byContent.
func withoutDuplicates(records []record) []record {
	var first, second []byte
	return slices.CompactFunc(records, func(a, b record) bool {
		if a.key != b.key || text.CountWords(a.Text) < shortestDuplicate {
			return false
		}
		first, second = fold(first, a.Text), fold(second, b.Text)
		return bytes.Equal(first, second)
	})
}

// sampleOf returns the records that a run's overall themes are discovered in:
// those of the lowest keys, one for each text.
func sampleOf(records []record) []record {
	const fewest, most = 1000, 8000
	size := min(max(fewest, len(records)/8), most)
	// Keys are uniform, so a bound spares sorting them all. It doubles where
	// copies leave too few under it.
	for share := 1.25 * float64(size) / float64(len(records)); ; share *= 2 {
		var sample []record
		for _, r := range records {
			if float64(r.key) <= share*math.MaxUint64 {
				sample = append(sample, r)
			}
		}
		slices.SortFunc(sample, byContent)
		sample = slices.CompactFunc(sample, func(a, b record) bool { return a.key == b.key })
		if len(sample) >= size || share >= 1 {
			return sample[:min(size, len(sample))]
		}
	}
}
