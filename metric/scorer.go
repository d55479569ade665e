package metric

import (
	"slices"
	"strings"
)

// A Score is how much of a summary is in the reference (precision), how much
// of the reference is in the summary (recall), and their harmonic mean. A
// measure that is one number has it in all three.
type Score struct {
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

// Mean averages each part of the scores on its own.
func Mean(scores []Score) Score {
	var sum Score
	for _, score := range scores {
		sum.Precision += score.Precision
		sum.Recall += score.Recall
		sum.F1 += score.F1
	}
	n := float64(max(len(scores), 1))
	return Score{sum.Precision / n, sum.Recall / n, sum.F1 / n}
}

// scoreOf scores the units that match, out of those that each side has.
func scoreOf(matches, inSummary, inReference int) Score {
	if matches == 0 {
		return Score{}
	}
	m := float64(matches)
	return Score{m / float64(inSummary), m / float64(inReference), 2 * m / float64(inSummary+inReference)}
}

func single(value float64) Score { return Score{value, value, value} }

// A Scorer compares texts that it has tokenized. It remembers every distinct
// word, so that each is stemmed once. The zero value is ready to use. It is
// not safe for concurrent use; give each goroutine its own.
type Scorer struct {
	// Unstemmed turns the Porter stemmer off. Set it before the first call.
	Unstemmed bool

	spellings map[string]int32 // a word as written, in lower case -> its stem's id
	ids       map[string]int32
	recent    *[1 << recentBits]recentWord

	// Indexed by id, and all zero between calls.
	counts  []int32
	masks   []uint64
	weights []float64

	// Buffers, kept so that scoring does not allocate.
	word    []byte
	pairs   pairTable
	grams   [2][]int32
	common  []int32
	rows    []uint64
	carries []uint8
	marks   []bool
}

// A Text is a tokenized text. It has meaning only to the Scorer that made it.
type Text struct {
	words    []int32
	lineEnds []int // where each line that has words ends
}

// Len returns the number of words.
func (t Text) Len() int { return len(t.words) }

// Join returns the text made of these, each starting a new line.
func Join(texts ...Text) Text {
	var joined Text
	for _, text := range texts {
		for _, end := range text.lineEnds {
			joined.lineEnds = append(joined.lineEnds, len(joined.words)+end)
		}
		joined.words = append(joined.words, text.words...)
	}
	return joined
}

func (t *Text) endLine() {
	if n := len(t.words); n > 0 && (len(t.lineEnds) == 0 || t.lineEnds[len(t.lineEnds)-1] < n) {
		t.lineEnds = append(t.lineEnds, n)
	}
}

func (t Text) line(i int) []int32 {
	if i == 0 {
		return t.words[:t.lineEnds[0]]
	}
	return t.words[t.lineEnds[i-1]:t.lineEnds[i]]
}

// lines yields where each line starts, and its words.
func (t Text) lines(yield func(start int, words []int32) bool) {
	start := 0
	for _, end := range t.lineEnds {
		if !yield(start, t.words[start:end]) {
			return
		}
		start = end
	}
}

// id numbers a token.
func (s *Scorer) id(token string) int32 {
	id, known := s.ids[token]
	if !known {
		if s.ids == nil {
			s.ids = map[string]int32{}
		}
		id = int32(len(s.ids))
		s.ids[strings.Clone(token)] = id
		s.masks = append(s.masks, 0)
		s.reserve(len(s.ids))
	}
	return id
}

// reserve makes room to count the ids below n.
func (s *Scorer) reserve(n int) {
	if n > len(s.counts) {
		s.counts = append(s.counts, make([]int32, n-len(s.counts))...)
	}
}

// resize returns a buffer of n items, whose contents are stale.
func resize[T any](buffer []T, n int) []T { return slices.Grow(buffer[:0], n)[:n] }
