package point

import (
	"cmp"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/text"
)

// The most sentences that discovery reads, and the most of those from one document.
const sampleSentences, documentSentences = 16_000, 400

// A sample is the documents that discovery reads. Their clauses are in an order that does not depend on the corpus's.
type sample struct {
	*Reviews
	passage
	// weights has for each document how many it stands for, if it is in the sample.
	weights   []float32
	documents int
	indexed   *terms
	// tallies is room for a number for each term, and is left at zeros.
	tallies []float32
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
	s := &sample{Reviews: r, weights: make([]float32, len(r.corpus.Documents))}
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

func (s *sample) read(sentences []int32, workers int) {
	// How the sample is shared out changes nothing in what is read.
	chunkSentences := max(1024, len(sentences)/max(workers, 1)+1)
	s.prepare()
	parts := make([]passage, parallel.Count(len(sentences), chunkSentences))
	parallel.Chunks(len(sentences), chunkSentences, workers, func(chunk, from, to int) {
		clauses := 0
		var room [16]text.Span
		for _, sentence := range sentences[from:to] {
			clauses += len(s.cutter.Append(room[:0], s.corpus.Sentences[sentence].Span))
		}
		parts[chunk] = passage{make([]clause, 0, clauses), make([]guess, 0, clauses*4)}
		parts[chunk].read(s.Reviews, sentences[from:to], nil)
	})
	if len(parts) == 1 {
		s.passage = parts[0]
		return
	}
	clauses, guesses := 0, 0
	for _, part := range parts {
		clauses, guesses = clauses+len(part.clauses), guesses+len(part.guesses)
	}
	s.passage = passage{make([]clause, 0, clauses), make([]guess, 0, guesses)}
	for _, part := range parts {
		for _, g := range part.guesses {
			s.guesses = append(s.guesses, guess{g.clause + int32(len(s.clauses)), g.entry, g.logit})
		}
		s.clauses = append(s.clauses, part.clauses...)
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
