package record

import (
	"bytes"
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/text"
)

const (
	// shortestDuplicate is the length in words from which two equal texts may be
	// one review posted twice. Below it, they are two people who both wrote "Good".
	shortestDuplicate = 10
	// longestSerial is the most digits of an id that may only number the rows of its file.
	longestSerial = 6
	// mostRivals bounds the records of one identity that the next is compared with.
	mostRivals = 8
)

// Distinct gives the records of a group one spelling of its name, drops the
// copies in place, and sorts the rest ByContent.
func Distinct(records []Record) []Record {
	if len(records) > 0 {
		rename(records, nameOf(records))
	}
	sortByHash(records, func(r Record) uint64 { return r.identity }, byIdentity)
	records = withoutRestamped(slices.DeleteFunc(records, new(copyFinder).isCopy))
	sortByHash(records, func(r Record) uint64 { return r.key }, ByContent)
	return records
}

// sortByHash sorts records in an order that starts with a hash. Hashes are spread evenly, so
// dealing the records by their top bits leaves only a few to compare with each other.
func sortByHash(records []Record, hashOf func(Record) uint64, order func(a, b Record) int) {
	const perPile = 4
	if slices.IsSortedFunc(records, order) {
		return
	}
	pileBits := bits.Len(uint(len(records) / perPile))
	ends := make([]int, 1<<pileBits+1)
	for _, r := range records {
		ends[1+hashOf(r)>>(64-pileBits)]++
	}
	for pile := range ends[1:] {
		ends[pile+1] += ends[pile]
	}
	for _, r := range slices.Clone(records) {
		end := &ends[hashOf(r)>>(64-pileBits)]
		records[*end] = r
		*end++
	}
	from := 0
	for _, to := range ends {
		slices.SortFunc(records[from:to], order)
		from = to
	}
}

// byIdentity brings together the records that may be one review. The one to keep
// comes first: the latest, and then the fullest.
func byIdentity(a, b Record) int {
	if a.identity != b.identity {
		return cmp.Compare(a.identity, b.identity)
	}
	if order := cmp.Or(b.Date.Compare(a.Date), strings.Compare(b.Author, a.Author)); order != 0 {
		return order
	}
	if a.key != b.key && len(a.Text) != len(b.Text) {
		return cmp.Compare(len(b.Text), len(a.Text))
	}
	return ByContent(a, b)
}

// A copyFinder is shown a group's records in order of byIdentity.
type copyFinder struct {
	// rivals are the last records kept, all of one identity.
	rivals []Record
	// first and second are room to fold two texts in.
	first, second []byte
}

// isCopy reports whether a record is a review that was shown before.
func (c *copyFinder) isCopy(r Record) bool {
	if len(c.rivals) > 0 && c.rivals[0].identity != r.identity {
		c.rivals = c.rivals[:0]
	}
	if len(c.rivals) > 0 && r.ID == "" && text.CountWords(r.Text) < shortestDuplicate {
		return false
	}
	if slices.ContainsFunc(c.rivals, func(kept Record) bool { return c.sameReview(r, kept) }) {
		return true
	}
	c.rivals = append(c.rivals[max(0, len(c.rivals)+1-mostRivals):], r)
	return false
}

// sameReview is the rule for copies. An id or an author tells people apart. An id
// is one review even after an edit, unless it is a small number, which two files
// may each count up to: then the author, or else all the rest, must agree.
func (c *copyFinder) sameReview(a, b Record) bool {
	bothSigned := a.Author != "" && b.Author != ""
	switch {
	case a.ID != b.ID, bothSigned && a.Author != b.Author:
		return false
	case a.ID != "" && (bothSigned || !isSerial(a.ID)):
		return true
	case !a.Date.IsZero() && !b.Date.IsZero() && !a.Date.Equal(b.Date),
		a.ID != "" && a.Rating != nil && b.Rating != nil && *a.Rating != *b.Rating:
		return false
	}
	c.first, c.second = fold(c.first, a.Text), fold(c.second, b.Text)
	return bytes.Equal(c.first, c.second)
}

func isSerial(id string) bool {
	return len(id) <= longestSerial && strings.Trim(id, "0123456789") == ""
}
