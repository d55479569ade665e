package record

import (
	"context"
	"encoding/binary"
	"encoding/json"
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
	// Several says that the run has more than one group.
	Several bool
	// OneIn estimates how many distinct texts the run has for each of Texts.
	OneIn float64
}

// A Sampler finds a Sample in one pass.
type Sampler struct {
	records      int
	texts, rated lowestKeys
	folded       []byte
	// groups has the keys of up to two groups, and latest is the last record whose key was taken.
	groups []string
	latest Document
}

// NewSampler returns a Sampler of any number of records.
func NewSampler() *Sampler {
	return &Sampler{texts: lowestKeys{size: mostSampled, copies: 1}, rated: lowestKeys{size: mostRated, copies: ratedCopies}}
}

func sampleSize(records int) int { return min(max(fewestSampled, records/8), mostSampled) }

// SampleOf returns the Sample of records that are in memory. It has no Texts unless they are wanted.
func SampleOf(records []Record, wantTexts bool) Sample {
	s := NewSampler()
	s.records, s.texts.size = len(records), sampleSize(len(records))
	for _, r := range records {
		if s.addRated(r); wantTexts {
			s.texts.add(r)
		}
	}
	return s.Sample()
}

// Add takes the next document.
func (s *Sampler) Add(ctx context.Context, document Document) error {
	s.folded = fold(s.folded, document.Text)
	document.position = s.records + 1
	s.add(Record{Document: &document, key: xxh3.Hash(s.folded)})
	return ctx.Err()
}

func (s *Sampler) add(r Record) {
	if len(s.groups) < 2 && (s.records == 0 || r.Group != s.latest.Group || r.GroupIsID != s.latest.GroupIsID) {
		s.latest = *r.Document
		s.addGroup(r.groupKey())
	}
	s.records++
	s.texts.add(r)
	s.addRated(r)
}

func (s *Sampler) addGroup(key string) {
	if len(s.groups) < 2 && !slices.Contains(s.groups, key) {
		s.groups = append(s.groups, key)
	}
}

func (s *Sampler) addRated(r Record) {
	if r.Rating != nil && r.Text != "" {
		r.key = xxh3.HashSeed(binary.BigEndian.AppendUint64(make([]byte, 0, 8), math.Float64bits(*r.Rating)), r.key)
		s.rated.add(r)
	}
}

// Sample returns that of all the records, after which no more can be added.
func (s *Sampler) Sample() Sample {
	s.texts.size = sampleSize(s.records)
	sample := Sample{s.texts.take(), s.rated.take(), len(s.groups) > 1, 1}
	if s.texts.bounded { // the keys are spread evenly
		sample.OneIn = math.MaxUint64 / float64(max(s.texts.bound, 1))
	}
	return sample
}

// A sentSampler is a Sampler on its way to another process.
type sentSampler struct {
	Records    int
	Groups     [][]byte
	Candidates [2][][]byte
}

// MarshalJSON writes what Join needs.
func (s *Sampler) MarshalJSON() ([]byte, error) {
	sent := sentSampler{Records: s.records}
	for _, key := range s.groups {
		sent.Groups = append(sent.Groups, []byte(key))
	}
	for index, keys := range [...]*lowestKeys{&s.texts, &s.rated} {
		for _, r := range keys.take() {
			sent.Candidates[index] = append(sent.Candidates[index], appendRecord(nil, r))
		}
	}
	return json.Marshal(sent)
}

// Join is as if s had been given the records of another Sampler, which is in JSON.
func (s *Sampler) Join(other []byte) error {
	var sent sentSampler
	if err := json.Unmarshal(other, &sent); err != nil {
		return err
	}
	s.records += sent.Records
	for _, key := range sent.Groups {
		s.addGroup(string(key))
	}
	for index, keys := range [...]*lowestKeys{&s.texts, &s.rated} {
		for _, item := range sent.Candidates[index] {
			keys.add(decodeRecord(item))
		}
	}
	return nil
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
