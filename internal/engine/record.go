package engine

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/chorus/chorus/internal/groupname"
	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/internal/text"
)

// shortestDuplicate is the length in words from which two equal texts are one
// review posted twice. Below it, they are two people who both wrote "Good".
const shortestDuplicate = 10

// A Document is the engine's own copy of one review.
type Document struct {
	Text, Group string
	Rating      *float64
	Date        time.Time
	Author      string
	Private     []string
	Source
}

// A Source says where a document came from.
type Source struct {
	ID, File string
	Row      int
}

// A record is a document on its way through a run.
type record struct {
	*Document
	// key is a hash of the folded text. Its order is random, and fixed by content.
	key uint64
	// position counts from 1 in the input.
	position int
}

// weight is about the memory that a record takes. It leaves out the Source,
// which must not change a result.
func (r record) weight() int {
	const overhead = 200
	return len(r.Text) + overhead
}

// unweighed is the memory that weight leaves out.
func (r record) unweighed() int {
	const stringHeader = 16
	size := len(r.Group) + len(r.ID) + len(r.Author)
	for _, value := range r.Private {
		size += stringHeader + len(value)
	}
	return size
}

func weightOf(records []record) (weight int) {
	for _, r := range records {
		weight += r.weight()
	}
	return weight
}

func setKeys(records []record, workers int) {
	parallel.Chunks(len(records), 1024, workers, func(_, from, to int) {
		var folded []byte
		for index := from; index < to; index++ {
			folded = fold(folded, records[index].Text)
			records[index].key = xxh3.Hash(folded)
		}
	})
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

// groupsOf returns the records of each group, in order of the groups' keys.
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
	type spelling struct {
		key     string
		records []record
	}
	spellings := make([]spelling, 0, len(members))
	for name, records := range members {
		spellings = append(spellings, spelling{groupname.Key(name), records})
	}
	slices.SortFunc(spellings, func(a, b spelling) int { return strings.Compare(a.key, b.key) })
	groups := make([][]record, 0, len(spellings))
	for index, s := range spellings {
		if last := len(groups) - 1; index > 0 && s.key == spellings[index-1].key {
			groups[last] = append(groups[last], s.records...)
		} else {
			groups = append(groups, s.records)
		}
	}
	return groups
}

// nameOf returns the commonest spelling of a group's name.
func nameOf(group []record) string {
	if first := group[0].Group; !slices.ContainsFunc(group, func(r record) bool { return r.Group != first }) {
		return groupname.Trim(first)
	}
	spellings := groupname.Spellings{}
	for _, r := range group {
		spellings.Add(r.Group)
	}
	return spellings.Commonest()
}

// rename gives records one spelling of their group.
func rename(records []record, name string) {
	for _, r := range records {
		r.Group = name
	}
}

// byContent orders records by all that can change a result, and only then by
// their place in the input.
func byContent(a, b record) int {
	if a.key != b.key {
		return cmp.Compare(a.key, b.key)
	}
	return cmp.Or(
		strings.Compare(a.Text, b.Text), cmp.Compare(ratingOr(a.Rating, math.Inf(1)), ratingOr(b.Rating, math.Inf(1))),
		a.Date.Compare(b.Date), byGroup(a, b), strings.Compare(a.ID, b.ID), strings.Compare(a.Author, b.Author), byPosition(a, b))
}

func byGroup(a, b record) int {
	if a.Group == b.Group {
		return 0
	}
	return strings.Compare(groupname.Key(a.Group), groupname.Key(b.Group))
}

func byPosition(a, b record) int { return cmp.Compare(a.position, b.position) }

func ratingOr(rating *float64, otherwise float64) float64 {
	if rating == nil {
		return otherwise
	}
	return *rating
}

// distinctRecords sorts records byContent, and drops the later copies in place.
func distinctRecords(records []record) []record {
	slices.SortFunc(records, byContent)
	return slices.CompactFunc(records, new(copyFinder).isCopy)
}

// A copyFinder keeps the room to fold two texts in.
type copyFinder struct{ first, second []byte }

// isCopy reports whether a record repeats the one before it.
func (c *copyFinder) isCopy(r, before record) bool {
	if r.key != before.key || text.CountWords(r.Text) < shortestDuplicate {
		return false
	}
	c.first, c.second = fold(c.first, r.Text), fold(c.second, before.Text)
	return bytes.Equal(c.first, c.second)
}
