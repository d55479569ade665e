package sentiment

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/internal/text"
)

// pupilDropout is the share of words hidden from a pupil. Its teachers see them all.
const pupilDropout = 0.2

// labelWeight is what a lesson's own label counts for beside the teachers' opinion.
var labelWeight = [...]float32{Rated: 0, Labelled: 0.3, Felt: 0.3}

// A panel is networks that differ only by chance. Each has quirks of its own,
// which their mean lacks, so one network does better to learn that mean than
// the labels (Hinton, Vinyals and Dean, 2015).
type panel []teacher

type teacher struct {
	weights *weights
	// table holds the features of each of the corpus's words.
	table []*features
}

func trainPanel(ctx context.Context, corpus *text.Corpus, decks []deck, how Training) (panel, error) {
	teachers, errs := make(panel, how.Teachers), make([]error, how.Teachers)
	parallel.Chunks(how.Teachers, 1, how.Workers, func(_, i, _ int) {
		l := newLearner(corpus, how, rand.New(rand.NewPCG(1, uint64(i+1))))
		errs[i] = l.learn(ctx, decks, how.Epochs, nil)
		network := newNetwork(nil, 0, &l.weights, newWordTable(l.vocabulary.embeddings()))
		teachers[i] = teacher{&network.weights, network.featuresOf(corpus.Words, 1)}
	})
	return teachers, errors.Join(errs...)
}

// correct turns the slope of a lesson's loss, in the pupil's logits for some
// tokens, into one that leads mainly towards the panel's logits.
func (teachers panel) correct(kind Kind, tokens []int32, pupil, slope *logits) {
	var mean logits
	var p pass
	for _, t := range teachers {
		t.weights.forward(t.table, tokens, &p)
		for o, logit := range p.logits {
			mean[o] += logit / float32(len(teachers))
		}
	}
	for o := range slope {
		miss := sigmoid(pupil[o]) - sigmoid(mean[o])
		if o >= emotionLogits {
			miss *= emotionWeight
		}
		slope[o] = labelWeight[kind]*slope[o] + miss
	}
}
