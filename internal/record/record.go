// Package record takes a run's documents in any order, and gives them back a group
// at a time, without copies and in an order that only their content decides. What
// does not fit in memory goes through temporary files, to the same result.
package record

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/chorus/chorus/internal/groupname"
	"github.com/chorus/chorus/internal/parallel"
)

// A Document is a run's own copy of one review.
type Document struct {
	Text, Group string
	Rating      *float64
	Date        time.Time
	Source
	// Extra is from ExtraOf, and must not be changed.
	*Extra
	// position counts from 1 in the input.
	position int
}

// Position returns the document's place in the input, from 1.
func (d *Document) Position() int { return d.position }

// Extra is what many documents lack, and should not take room for.
type Extra struct {
	Author    string
	Private   []string
	GroupIsID bool
	Fields    map[string]string
	Answers   []Answer
}

var noExtra, onlyGroupIsID = &Extra{}, &Extra{GroupIsID: true}

// ExtraOf returns an Extra that documents share where they can.
func ExtraOf(e Extra) *Extra {
	switch {
	case e.Author != "" || len(e.Private)+len(e.Fields)+len(e.Answers) > 0:
		return new(e)
	case e.GroupIsID:
		return onlyGroupIsID
	}
	return noExtra
}

// An Answer starts at a byte of a document's text, and runs up to the next.
type Answer struct {
	Question string `json:"question"`
	Start    int    `json:"start"`
}

// AnswerAt returns the index of the answer that holds a byte, or -1.
func (e *Extra) AnswerAt(at int) int {
	index := len(e.Answers) - 1
	for index >= 0 && e.Answers[index].Start > at {
		index--
	}
	return index
}

// A Source says where a document came from.
type Source struct {
	ID, File string
	Row      int
}

// A Record is a document on its way through a run.
type Record struct {
	*Document
	// key is a hash of the folded text. Its order is random, and fixed by content.
	key uint64
	// identity is a hash of the ID, or else the key. Only records that share it can be one review.
	identity uint64
}

// weight is about the memory that a record takes. It leaves out the Source,
// which must not change a result.
func (r Record) weight() int { return len(r.Text) + recordOverhead }

const recordOverhead = 200

// unweighed is the memory that weight leaves out.
func (r Record) unweighed() int {
	const stringHeader = 16
	size := len(r.Group) + len(r.ID) + len(r.Author) + 4*stringHeader*(len(r.Fields)+len(r.Answers))
	for _, value := range r.Private {
		size += stringHeader + len(value)
	}
	return size
}

func weightOf(records []Record) (weight int) {
	for _, r := range records {
		weight += r.weight()
	}
	return weight
}

func setKeys(records []Record, workers int) {
	parallel.Chunks(len(records), 1024, workers, func(_, from, to int) {
		var folded []byte
		for index := from; index < to; index++ {
			r := &records[index]
			folded = fold(folded, r.Text)
			r.key = xxh3.Hash(folded)
			if r.identity = r.key; r.ID != "" {
				r.identity = xxh3.HashString(r.ID)
			}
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

func (d *Document) groupKey() string { return groupname.KeyOf(d.Group, d.GroupIsID) }

// GroupsOf returns the records of each group, in order of the groups' keys.
func GroupsOf(records []Record) [][]Record {
	type groupName struct {
		text string
		isID bool
	}
	members := map[groupName][]Record{}
	for from, to := 0, 0; from < len(records); from = to {
		name := groupName{records[from].Group, records[from].GroupIsID}
		for to < len(records) && records[to].Group == name.text && records[to].GroupIsID == name.isID {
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
		records []Record
	}
	spellings := make([]spelling, 0, len(members))
	for _, records := range members {
		spellings = append(spellings, spelling{records[0].groupKey(), records})
	}
	slices.SortFunc(spellings, func(a, b spelling) int { return strings.Compare(a.key, b.key) })
	groups := make([][]Record, 0, len(spellings))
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
func nameOf(group []Record) string {
	if first := group[0].Group; !slices.ContainsFunc(group, func(r Record) bool { return r.Group != first }) {
		return groupname.Trim(first)
	}
	spellings := groupname.Spellings{}
	for _, r := range group {
		spellings.Add(r.Group)
	}
	return spellings.Commonest()
}

func rename(records []Record, name string) {
	for _, r := range records {
		r.Group = name
	}
}

// ByContent orders records by all that can change a result, and only then by
// their place in the input.
func ByContent(a, b Record) int {
	if a.key != b.key {
		return cmp.Compare(a.key, b.key)
	}
	return cmp.Or(
		strings.Compare(a.Text, b.Text), cmp.Compare(ratingOr(a.Rating, math.Inf(1)), ratingOr(b.Rating, math.Inf(1))),
		a.Date.Compare(b.Date), byGroup(a, b), strings.Compare(a.ID, b.ID), strings.Compare(a.Author, b.Author),
		slices.CompareFunc(a.Answers, b.Answers, byQuestion), ByPosition(a, b))
}

func byQuestion(a, b Answer) int { return strings.Compare(a.Question, b.Question) }

func byGroup(a, b Record) int {
	if a.Group == b.Group && a.GroupIsID == b.GroupIsID {
		return 0
	}
	return strings.Compare(a.groupKey(), b.groupKey())
}

// ByPosition orders records as the input had them.
func ByPosition(a, b Record) int { return cmp.Compare(a.position, b.position) }

func ratingOr(rating *float64, otherwise float64) float64 {
	if rating == nil {
		return otherwise
	}
	return *rating
}
