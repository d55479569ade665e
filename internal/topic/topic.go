// Package topic finds the topics of sentences by Latent Dirichlet Allocation
// (Blei, Ng and Jordan, 2003).
//
// Topics are fitted to a bounded sample by collapsed Gibbs sampling (Griffiths
// and Steyvers, 2004), with a fixed seed. Every sentence then gets its shares
// from the fitted topics, so time is linear in the number of words.
package topic

import (
	"context"
	"math/rand/v2"

	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/internal/text"
)

const (
	// The Dirichlet priors: a sentence has few topics, and a topic few terms.
	topicPrior = 0.1
	termPrior  = 0.01

	sampleSize = 8192
	sweeps     = 40
	// refinements is the number of EM steps that find a sentence's shares.
	refinements = 4
	chunk       = 4096
)

// Shares returns, for each sentence of a bag, the probabilities of k topics.
func Shares(ctx context.Context, bag *text.Bag, k, workers int) ([][]float32, error) {
	s := newSampler(bag, k)
	for range sweeps {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s.sweep()
	}
	likelihoods := s.likelihoods()
	shares, all := make([][]float32, bag.Len()), make([]float32, bag.Len()*k)
	parallel.Chunks(bag.Len(), chunk, workers, func(_, from, to int) {
		gains := make([]float32, k)
		for sentence := from; sentence < to; sentence++ {
			shares[sentence] = all[sentence*k:][:k:k]
			terms, counts := bag.Row(sentence)
			infer(shares[sentence], gains, likelihoods, terms, counts)
		}
	})
	return shares, ctx.Err()
}

// infer sets a sentence's shares, handing each term to the topics in proportion
// to share times likelihood. gains is room to work in.
func infer(shares, gains, likelihoods []float32, terms []int32, counts []uint16) {
	k := len(shares)
	for topic := range shares {
		shares[topic] = 1 / float32(k)
	}
	for range refinements {
		clear(gains)
		total := topicPrior * float32(k)
		for i, term := range terms {
			row := likelihoods[int(term)*k:][:k]
			var chance float32
			for topic, p := range row {
				chance += shares[topic] * p
			}
			if chance == 0 {
				continue
			}
			weight := float32(counts[i]) / chance
			for topic, p := range row {
				gains[topic] += weight * p
			}
			total += float32(counts[i])
		}
		for topic, gain := range gains {
			shares[topic] = (topicPrior + shares[topic]*gain) / total
		}
	}
}

// A sampler holds a topic for each use of a term in the sample, and their counts.
type sampler struct {
	k      int
	random *rand.PCG
	// terms and topics run through the sample's sentences, which stop at ends.
	terms, topics []int32
	ends          []int
	// byTerm has k counts for each term, and byTopic their sums.
	byTerm  []float32
	byTopic []float32
	// prior is termPrior summed over the sample's terms.
	prior float32
	seen  []bool
}

func newSampler(bag *text.Bag, k int) *sampler {
	s := &sampler{
		k: k, random: rand.NewPCG(1, 0),
		byTerm: make([]float32, len(bag.Names)*k), byTopic: make([]float32, k), seen: make([]bool, len(bag.Names)),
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
	return s
}

// sweep draws each use's topic again, given all the others.
func (s *sampler) sweep() {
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
				total += (bySentence[topic] + topicPrior) * (uses + termPrior) * perUse[topic]
				cumulative[topic] = total
			}
			drawn, topic := total*float32(s.random.Uint64()>>40)/(1<<24), int32(0)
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
