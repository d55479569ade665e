package record

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/zeebo/xxh3"
)

// The overall themes are discovered in the records of the lowest keys, one for
// each text: a random sample that only their content decides.
const (
	fewestSampled, mostSampled = 1000, 8000
	// mostSampledBytes cuts short a sample of long texts.
	mostSampledBytes = 4 << 20
	// The ratings are checked in a sample of their own, which has a text under each
	// of its ratings, and so many copies of it as give it weight but no majority.
	mostRated, ratedCopies = 400, 4
)

// A Sample is what a run looks at before it starts on the groups.
type Sample struct {
	// Texts are distinct, and Rated have both a rating and some text.
	Texts, Rated []Record
}

// A Sampler finds a Sample in one pass. Given the candidates of several others,
// it finds what it would have from all their records.
type Sampler struct{ texts, rated lowestKeys }

// NewSampler returns a Sampler of at most so many records.
func NewSampler(records int) *Sampler {
	return &Sampler{lowestKeys{size: sampleSize(records), copies: 1}, lowestKeys{size: mostRated, copies: ratedCopies}}
}

func sampleSize(records int) int { return min(max(fewestSampled, records/8), mostSampled) }

// SampleOf returns the Sample of records that are in memory. It has no Texts unless they are wanted.
func SampleOf(records []Record, wantTexts bool) Sample {
	s := NewSampler(len(records))
	for _, r := range records {
		if s.addRated(r); wantTexts {
			s.texts.add(r)
		}
	}
	return s.take(len(records))
}

func (s *Sampler) add(r Record) {
	s.texts.add(r)
	s.addRated(r)
}

func (s *Sampler) addRated(r Record) {
	if r.Rating != nil && r.Text != "" {
		r.key = xxh3.HashSeed(binary.BigEndian.AppendUint64(make([]byte, 0, 8), math.Float64bits(*r.Rating)), r.key)
		s.rated.add(r)
	}
}

// take returns the Sample of a run of so many records.
func (s *Sampler) take(records int) Sample {
	s.texts.size = sampleSize(records)
	return Sample{s.texts.take(), s.rated.take()}
}

// lowestKeys keeps size records, at most copies of each key, and holds at most twice as much.
type lowestKeys struct {
	size, copies int
	candidates   []Record
	addedBytes   int
	// Once bounded, no key above bound can be in the sample.
	bounded bool
	bound   uint64
	// lastCopy has, for each key with all its copies, the one that a further copy must come before.
	lastCopy map[uint64]Record
}

func (s *lowestKeys) add(r Record) {
	if s.bounded && r.key > s.bound {
		return
	}
	if last, full := s.lastCopy[r.key]; full && ByContent(r, last) > 0 {
		return
	}
	r.Document = new(*r.Document) // or it would keep its neighbours alive
	s.candidates = append(s.candidates, r)
	if s.addedBytes += len(r.Text); len(s.candidates) >= 2*s.size || s.addedBytes > mostSampledBytes {
		s.take()
	}
}

// take returns the sample of the records so far.
func (s *lowestKeys) take() []Record {
	slices.SortFunc(s.candidates, ByContent)
	var folded []byte
	kept, bytes := 0, 0
	s.lastCopy = map[uint64]Record{}
	for _, r := range s.candidates {
		if kept >= s.copies && s.candidates[kept-s.copies].key == r.key {
			s.lastCopy[r.key] = s.candidates[kept-1]
			continue
		}
		// Copies fold to one length, so the cut is the same whichever came first.
		s.candidates[kept], folded = r, fold(folded, r.Text)
		if kept, bytes = kept+1, bytes+len(folded); kept == s.size || bytes >= mostSampledBytes {
			s.bounded, s.bound = true, r.key
			break
		}
	}
	s.candidates, s.addedBytes = slices.Delete(s.candidates, kept, len(s.candidates)), 0
	return s.candidates
}
