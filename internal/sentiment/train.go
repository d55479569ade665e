package sentiment

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/text"
)

// A batch has about this many tokens, or fewer if an epoch would take too few steps.
const batchTokens, smallestBatch, fewestBatches = 8192, 64, 200

// Training says how to train a model.
type Training struct {
	// Base is the model to adapt, or nil to start from nothing. It is passed over if it cannot read the examples.
	Base Trained
	// Epochs is the number of passes over the examples.
	Epochs int
	// Workers share the reading of the examples. The model learns on one thread.
	Workers int
	// Progress, if set, is told how many examples have been studied.
	Progress func(done, total int64)
}

// A pupil is a model while it learns.
type pupil interface {
	// study adds a lesson to the batch, and step ends the batch at pace times the usual rate.
	study(*lesson)
	step(pace float32)
	finish(languages []text.Language) Trained
}

// Train fits a model to a source, and reports whether it built on how.Base. The same source gives the same model.
func Train(ctx context.Context, source Source, how Training) (trained Trained, adapted bool, err error) {
	corpus, err := analyze(ctx, source.Examples, how.Workers)
	if err != nil {
		return nil, false, err
	}
	decks, languages := decksOf(source, corpus), mainLanguages(corpus)
	if decks[opinion.Negative+1].draws == 0 || decks[opinion.Positive+1].draws == 0 {
		return nil, false, errors.New("training needs both positive and negative examples")
	}
	var p pupil
	if how.Base != nil {
		p = how.Base.pupil(corpus, languages)
	}
	if adapted = p != nil; !adapted {
		p = newLearner(corpus, nil)
	}
	if err := teach(ctx, p, decks, max(smallestBatch, min(batchTokens, len(corpus.Tokens)/fewestBatches)), how); err != nil {
		return nil, false, err
	}
	return p.finish(languages), adapted, nil
}

// teach goes through the decks for some epochs, at a pace that falls to nothing.
func teach(ctx context.Context, p pupil, decks []deck, batch int, how Training) error {
	random, tokens := rand.New(rand.NewPCG(2, 0)), 0
	for epoch := range how.Epochs {
		lessons := dealAll(decks, random)
		for i, lesson := range lessons {
			p.study(lesson)
			if tokens += int(lesson.spans[len(lesson.spans)-1].To - lesson.spans[0].From); tokens < batch && i < len(lessons)-1 {
				continue
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			done, total := epoch*len(lessons)+i, how.Epochs*len(lessons)
			p.step(float32(total-done) / float32(total))
			if tokens = 0; how.Progress != nil {
				how.Progress(int64(done), int64(total))
			}
		}
	}
	return nil
}

// mainLanguages returns the commonest, and any other with enough documents to
// have been learned. All the languages that the analyzer cannot name count as one.
func mainLanguages(corpus *text.Corpus) []text.Language {
	counts := map[text.Language]int{}
	for _, doc := range corpus.Documents {
		counts[doc.Language]++
	}
	enough := min(slices.Max(slices.Collect(maps.Values(counts))), max(200, len(corpus.Documents)/10))
	maps.DeleteFunc(counts, func(_ text.Language, count int) bool { return count < enough })
	return slices.Sorted(maps.Keys(counts))
}
