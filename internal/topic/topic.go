// Package topic finds the topics of sentences by Latent Dirichlet Allocation
// (Blei, Ng and Jordan, 2003).
//
// Topics are fitted to a bounded sample by collapsed Gibbs sampling (Griffiths
// and Steyvers, 2004), with a fixed seed. Every sentence then gets its shares
// from the fitted topics, so time is linear in the number of words.
package topic

import (
	"context"

	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/internal/wordbag"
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
func Shares(ctx context.Context, bag *wordbag.Bag, k, workers int) ([][]float32, error) {
	s := newSampler(bag, k)
	for range sweeps {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s.step()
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
