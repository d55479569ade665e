package point

import (
	"cmp"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/internal/sentiment"
)

// The most sentences that discovery reads, and the most of those from one document.
const sampleSentences, documentSentences = 16_000, 400

// A sample is the documents that discovery reads. Their clauses are in an order that does not depend on the corpus's.
type sample struct {
	*Reviews
	*passage
	// weights has for each document how many it stands for, if it is in the sample.
	weights   []float32
	documents int
}

// drawSample gives unhappy documents up to two thirds of the room, since a well-liked product has few.
func drawSample(r *Reviews, workers int) *sample {
	type drawn struct {
		hash     uint64
		document int
	}
	var strata [2][]drawn
	var sizes [2]int
	for index, document := range r.corpus.Documents {
		if document.From < document.To {
			stratum := 1
			if r.unhappy(index) {
				stratum = 0
			}
			strata[stratum], sizes[stratum] = append(strata[stratum], drawn{xxh3.HashString(document.Text), index}), sizes[stratum]+int(document.To-document.From)
		}
	}
	s := &sample{Reviews: r, passage: samples.Get(), weights: make([]float32, len(r.corpus.Documents))}
	sentences := make([]int32, 0, min(len(r.corpus.Sentences), sampleSentences+documentSentences))
	for stratum, room := range [2]int{max(sampleSentences*2/3, sampleSentences-sizes[1]), sampleSentences} {
		all, taken := strata[stratum], 0
		slices.SortFunc(all, func(a, b drawn) int {
			if a.hash != b.hash {
				return cmp.Compare(a.hash, b.hash)
			}
			return cmp.Compare(r.rating(a.document), r.rating(b.document))
		})
		for ; taken < len(all) && len(sentences) < room; taken++ {
			document := r.corpus.Documents[all[taken].document]
			for sentence := document.From; sentence < min(document.To, document.From+documentSentences); sentence++ {
				sentences = append(sentences, sentence)
			}
		}
		for _, d := range all[:taken] {
			s.weights[d.document] = float32(len(all)) / float32(taken)
		}
		s.documents += taken
	}
	s.read(sentences, workers)
	r.sampled, r.isSampled = s.passage, make([]bool, len(r.corpus.Sentences))
	for _, sentence := range sentences {
		r.isSampled[sentence] = true
	}
	return s
}

func (r *Reviews) unhappy(index int) bool {
	if rating := r.rating(index); rating != 0 || r.readings == nil {
		return rating <= 0
	}
	document := r.corpus.Documents[index]
	return slices.ContainsFunc(r.readings[document.From:document.To], func(s sentiment.Reading) bool { return s.Polarity == opinion.Negative })
}

// samples has the room of those that were released, which is far larger than that of other passages.
var samples parallel.Spares[passage]

// Release lets other Reviews use the room of what Discover read, which Match must then read again.
func (r *Reviews) Release() {
	if r.isSampled != nil {
		samples.Put(r.sampled)
		r.sampled, r.isSampled = new(passage), nil
	}
}

func (s *sample) read(sentences []int32, workers int) {
	// How the sample is shared out changes nothing in what is read.
	const chunkClauses = 512
	s.prepare()
	s.cut(s.Reviews, sentences)
	parts := make([]*passage, parallel.Count(len(s.clauses), chunkClauses))
	parallel.Chunks(len(s.clauses), chunkClauses, workers, func(chunk, from, to int) {
		part := *s.passage
		parts[chunk] = passages.Get()
		part.guesses = parts[chunk].guesses[:0]
		part.read(s.Reviews, from, to, nil)
		parts[chunk].guesses = part.guesses
	})
	for _, part := range parts {
		s.guesses = append(s.guesses, part.guesses...)
		passages.Put(part)
	}
}

// byOutput returns the guesses for each of the classifier's outputs, in the order of their clauses.
func (s *sample) byOutput() [][]guess {
	lists := make([][]guess, builtin().Outputs())
	sizes, room := make([]int32, len(lists)), make([]guess, len(s.guesses))
	for _, g := range s.guesses {
		sizes[g.entry]++
	}
	for output, size := range sizes {
		lists[output], room = room[:0:size], room[size:]
	}
	for _, g := range s.guesses {
		lists[g.entry] = append(lists[g.entry], g)
	}
	return lists
}
