package record

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"

	"github.com/chorus/chorus/internal/text"
)

// A stamp shows a copy that a scraper or an export gave another id or author. It holds a
// record's moment, then its key and rating, and then its place among the group's records.
type stamp [stampSize]byte

const momentSize, contentSize, stampSize = 12, 28, 36

// stampOf reports false for a record that has no time of day.
func stampOf(r Record, place int) (s stamp, timed bool) {
	// Midnight may fall on any quarter of an hour in another zone.
	const minute, quarter, fewestWords = 60, 15 * 60, 2
	seconds, nanoseconds := r.Date.Unix(), r.Date.Nanosecond()
	if nanoseconds == 0 && seconds%quarter == 0 {
		return s, false
	}
	// Two people may well write so little at one moment, so it matches no other.
	if words := text.CountWords(r.Text); words < fewestWords || words < shortestDuplicate && nanoseconds == 0 && seconds%minute == 0 {
		r.key += uint64(place)
	}
	binary.BigEndian.PutUint64(s[:], uint64(seconds))
	binary.BigEndian.PutUint32(s[8:], uint32(nanoseconds))
	binary.BigEndian.PutUint64(s[momentSize:], r.key)
	binary.BigEndian.PutUint64(s[momentSize+8:], math.Float64bits(ratingOr(r.Rating, math.Inf(1))))
	binary.BigEndian.PutUint64(s[contentSize:], uint64(place))
	return s, true
}

// A restampFinder is shown a group's stamps in order, and finds those that only repeat their moment's first.
// A moment with different reviews is that of an import, and proves nothing.
type restampFinder struct {
	first stamp
	mixed bool
	// copies are places. Those from settled on are of the last moment.
	copies  []int
	settled int
}

func (f *restampFinder) add(s stamp) {
	switch {
	case !bytes.Equal(s[:momentSize], f.first[:momentSize]):
		f.first, f.mixed, f.settled = s, false, len(f.copies)
	case f.mixed || !bytes.Equal(s[:contentSize], f.first[:contentSize]):
		f.mixed, f.copies = true, f.copies[:f.settled]
	default:
		f.copies = append(f.copies, int(binary.BigEndian.Uint64(s[contentSize:])))
	}
}

// withoutRestamped drops, in place, the copies that stamps show.
func withoutRestamped(records []Record) []Record {
	var stamps []stamp
	for place, r := range records {
		if s, timed := stampOf(r, place); timed {
			stamps = append(stamps, s)
		}
	}
	slices.SortFunc(stamps, func(a, b stamp) int { return bytes.Compare(a[:], b[:]) })
	var finder restampFinder
	for _, s := range stamps {
		finder.add(s)
	}
	if len(finder.copies) == 0 {
		return records
	}
	for _, place := range finder.copies {
		records[place].Document = nil
	}
	return slices.DeleteFunc(records, func(r Record) bool { return r.Document == nil })
}
