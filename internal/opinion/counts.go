package opinion

import (
	"slices"
	"sort"
	"strconv"
)

// Counts are of documents. On an entry, a document can take several sides.
// They are sums of integers, and so add up to the same in any order.
type Counts struct {
	Documents, Positive, Neutral, Negative int
	Ratings                                Ratings
}

// Add adds other to c.
func (c *Counts) Add(other Counts) {
	c.Documents += other.Documents
	c.Positive += other.Positive
	c.Neutral += other.Neutral
	c.Negative += other.Negative
	c.Ratings.Add(other.Ratings)
}

// On returns the documents that take a side; for no side, all of them.
func (c Counts) On(polarity Polarity) int {
	switch polarity {
	case Positive:
		return c.Positive
	case Negative:
		return c.Negative
	}
	return c.Documents
}

// Judged returns the documents whose polarity is known, of counts that give each only one.
func (c Counts) Judged() int { return c.Positive + c.Neutral + c.Negative }

// take marks a polarity in the counts of one document.
func (c *Counts) take(polarity Polarity) {
	switch polarity {
	case Positive:
		c.Positive = 1
	case Neutral:
		c.Neutral = 1
	case Negative:
		c.Negative = 1
	}
}

// A Tally counts some documents, and those of them that speak of each entry.
type Tally struct {
	Counts
	// Entries are in order of ID, and leave out those that no document speaks of.
	Entries []EntryCounts
}

// EntryCounts are the Counts of one entry.
type EntryCounts struct {
	ID ID
	Counts
}

// SetDocument makes t the tally of one document, which counts once for an
// entry and once for a side, however often it says so.
func (t *Tally) SetDocument(polarity Polarity, rating *float64, annotations []Annotation) {
	t.Counts, t.Entries = Counts{Documents: 1, Ratings: RatingsOf(rating)}, t.Entries[:0]
	t.take(polarity)
	for _, annotation := range annotations {
		counts := t.entry(annotation.Entry)
		counts.Documents, counts.Ratings = 1, t.Ratings
		counts.take(annotation.Polarity)
	}
}

// SetRatingAlone makes t the tally of a record with no text, which is no document.
func (t *Tally) SetRatingAlone(rating *float64) {
	t.Counts, t.Entries = Counts{Ratings: RatingsOf(rating)}, t.Entries[:0]
}

// Add adds other to t.
func (t *Tally) Add(other *Tally) {
	t.Counts.Add(other.Counts)
	if t.Entries == nil {
		t.Entries = append(t.Entries, other.Entries...)
		return
	}
	for index := range other.Entries {
		// Large tallies mostly have the same entries, and need no search.
		if entry := &other.Entries[index]; index < len(t.Entries) && t.Entries[index].ID == entry.ID {
			t.Entries[index].Add(entry.Counts)
		} else {
			t.entry(entry.ID).Add(entry.Counts)
		}
	}
}

// Of returns the counts of an entry.
func (t *Tally) Of(id ID) Counts {
	if at, found := t.find(id); found {
		return t.Entries[at].Counts
	}
	return Counts{}
}

// Keep forgets every entry but those of ids.
func (t *Tally) Keep(ids []ID) {
	t.Entries = slices.DeleteFunc(t.Entries, func(entry EntryCounts) bool { return !slices.Contains(ids, entry.ID) })
}

func (t *Tally) find(id ID) (at int, found bool) {
	// slices.BinarySearchFunc would copy each entry that it compares.
	at = sort.Search(len(t.Entries), func(at int) bool { return t.Entries[at].ID >= id })
	return at, at < len(t.Entries) && t.Entries[at].ID == id
}

func (t *Tally) entry(id ID) *Counts {
	at, found := t.find(id)
	if !found {
		t.Entries = slices.Insert(t.Entries, at, EntryCounts{ID: id})
	}
	return &t.Entries[at].Counts
}

// SpeakForAll reports whether the documents that were judged are enough of them
// all for their shares to be shown. The rest differ, in language at least.
func SpeakForAll(judged, documents int) bool { return judged > 0 && 2*judged >= documents }

// Percent words a share. It never rounds some to none, nor most to all.
func Percent(part, whole int) string {
	rounded := (200*part + whole) / max(2*whole, 1)
	switch {
	case rounded == 0 && part > 0:
		return "<1%"
	case rounded == 100 && part < whole:
		return ">99%"
	}
	return strconv.Itoa(rounded) + "%"
}
