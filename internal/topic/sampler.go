package topic

import (
	"math/rand/v2"

	"github.com/chorus/chorus/internal/wordbag"
)

// wideTopics is the most topics that are swept in vector registers. That sweep
// loads whole registers, so byTerm and fractions have as much room to spare.
const wideTopics = 16

// A sampler holds a topic for each use of a term in the sample, and their counts.
type sampler struct {
	k      int
	random *rand.PCG
	// terms and topics run through the sample's sentences, which stop at ends.
	terms, topics []int32
	ends          []int
	// fractions has a number from 0 up to 1 for each use, which settles its next topic.
	fractions []float32
	// byTerm has k counts for each term, and byTopic their sums.
	byTerm  []float32
	byTopic []float32
	// prior is termPrior summed over the sample's terms.
	prior float32
	seen  []bool
}

func newSampler(bag *wordbag.Bag, k int) *sampler {
	s := &sampler{
		k: k, random: rand.NewPCG(1, 0),
		byTerm: make([]float32, len(bag.Names)*k+wideTopics), byTopic: make([]float32, k), seen: make([]bool, len(bag.Names)),
	}
	size := min(bag.Len(), sampleSize)
	for i := range size {
		terms, counts := bag.Row(i * bag.Len() / size)
		// A sentence starts in one topic, which converges sooner than a topic a word.
		topic := int32(s.random.Uint64() % uint64(k))
		for j, term := range terms {
			if !s.seen[term] {
				s.seen[term], s.prior = true, s.prior+termPrior
			}
			for range counts[j] {
				s.terms, s.topics = append(s.terms, term), append(s.topics, topic)
				s.byTerm[int(term)*k+int(topic)]++
				s.byTopic[topic]++
			}
		}
		s.ends = append(s.ends, len(s.terms))
	}
	s.fractions = make([]float32, len(s.terms)+wideTopics)
	return s
}

// step runs the chain through every use once.
func (s *sampler) step() {
	for use := range s.terms {
		s.fractions[use] = float32(s.random.Uint64()>>40) / (1 << 24)
	}
	s.sweep()
}

// plainSweep draws each use's topic again, given all the others.
func (s *sampler) plainSweep() {
	k := s.k
	room := make([]float32, 3*k)
	bySentence, perUse, cumulative := room[:k], room[k:][:k], room[2*k:][:k]
	for topic, uses := range s.byTopic {
		perUse[topic] = 1 / (uses + s.prior)
	}
	count := func(row []float32, topic int32, change float32) {
		row[topic] += change
		bySentence[topic] += change
		s.byTopic[topic] += change
		perUse[topic] = 1 / (s.byTopic[topic] + s.prior)
	}
	start := 0
	for _, end := range s.ends {
		clear(bySentence)
		for _, topic := range s.topics[start:end] {
			bySentence[topic]++
		}
		for ; start < end; start++ {
			row := s.byTerm[int(s.terms[start])*k:][:k]
			count(row, s.topics[start], -1)
			var total float32
			for topic, uses := range row {
				// The conversion forbids a fused multiply-add, which would round differently.
				total += float32((bySentence[topic] + topicPrior) * (uses + termPrior) * perUse[topic])
				cumulative[topic] = total
			}
			drawn, topic := total*s.fractions[start], int32(0)
			for _, bound := range cumulative[:k-1] {
				if bound <= drawn {
					topic++
				}
			}
			s.topics[start] = topic
			count(row, topic, 1)
		}
	}
}

// likelihoods spends the sampler, and returns P(term | topic), k to a term. A
// term outside the sample keeps zeros, as it tells nothing.
func (s *sampler) likelihoods() []float32 {
	for term, seen := range s.seen {
		if seen {
			for topic, uses := range s.byTopic {
				s.byTerm[term*s.k+topic] = (s.byTerm[term*s.k+topic] + termPrior) / (uses + s.prior)
			}
		}
	}
	return s.byTerm
}
