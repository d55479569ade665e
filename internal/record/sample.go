package record

import "slices"

// The overall themes are discovered in the records of the lowest keys, one for
// each text: a random sample that only their content decides.
const (
	fewestSampled, mostSampled = 1000, 8000
	// mostSampledBytes cuts short a sample of long texts.
	mostSampledBytes = 4 << 20
)

func sampleSize(records int) int { return min(max(fewestSampled, records/8), mostSampled) }

// SampleOf returns the sample of records that are in memory.
func SampleOf(records []Record) []Record {
	var s sampler
	size := sampleSize(len(records))
	for _, r := range records {
		s.add(r, size)
	}
	return s.take(size)
}

// A sampler finds the sample in one pass, and holds at most twice as much.
type sampler struct {
	candidates []Record
	addedBytes int
	// Once bounded, no key above bound can be in the sample.
	bounded bool
	bound   uint64
}

// add considers a record for a sample of at most size.
func (s *sampler) add(r Record, size int) {
	if s.bounded && r.key > s.bound {
		return
	}
	r.Document = new(*r.Document) // or it would keep its neighbours alive
	s.candidates = append(s.candidates, r)
	if s.addedBytes += len(r.Text); len(s.candidates) >= 2*size || s.addedBytes > mostSampledBytes {
		s.take(size)
	}
}

// take returns the sample of the records so far.
func (s *sampler) take(size int) []Record {
	slices.SortFunc(s.candidates, ByContent)
	s.candidates, s.addedBytes = slices.CompactFunc(s.candidates, func(a, b Record) bool { return a.key == b.key }), 0
	var folded []byte
	bytes := 0
	for index, r := range s.candidates {
		// Copies fold to one length, so the cut is the same whichever came first.
		folded = fold(folded, r.Text)
		if bytes += len(folded); index+1 == size || bytes >= mostSampledBytes {
			s.candidates, s.bounded, s.bound = slices.Delete(s.candidates, index+1, len(s.candidates)), true, r.key
			break
		}
	}
	return s.candidates
}
