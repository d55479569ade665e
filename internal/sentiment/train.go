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

const (
	// A batch has about this many tokens, or fewer if an epoch would take too few steps.
	batchTokens, smallestBatch, fewestBatches = 8192, 64, 200
	defaultBand                               = 0.2
)

// Training says how to train a Network.
type Training struct {
	// Base is the network to adapt, or nil to start from nothing. It is
	// passed over if it reads none of the examples' main languages.
	Base *Network
	// Mute, if set, names words that must get no sentiment of their own.
	Mute func(word string) bool
	// Epochs is the number of passes over the examples.
	Epochs int
	// Teachers, unless 0, is the number of networks to train first. The one
	// that is returned learns their mean opinion, which is better than any one's.
	Teachers int
	// Workers share the reading of the examples, and the teachers. Each network learns on one thread.
	Workers int
	// Progress, if set, is told how many examples have been studied.
	Progress func(done, total int64)
}

// Train fits a network to sources. The same sources give the same network.
func Train(ctx context.Context, sources []Source, how Training) (*Network, error) {
	var examples []Example
	for _, source := range sources {
		examples = append(examples, source.Examples...)
	}
	corpus, err := analyze(ctx, examples, how.Workers)
	if err != nil {
		return nil, err
	}
	var decks []deck
	var sides [3]int
	spans, docs := Spans(corpus), corpus.Documents
	for _, source := range sources {
		for side, d := range decksOf(source, spans, docs[:len(source.Examples)]) {
			decks, sides[side] = append(decks, d), sides[side]+d.draws
		}
		docs = docs[len(source.Examples):]
	}
	if sides[opinion.Negative+1] == 0 || sides[opinion.Positive+1] == 0 {
		return nil, errors.New("training needs both positive and negative examples")
	}

	languages := mainLanguages(corpus)
	if how.Base != nil && !slices.ContainsFunc(languages, how.Base.Reads) {
		how.Base = nil
	}
	learner := newLearner(corpus, how, rand.New(rand.NewPCG(1, 0)))
	if how.Teachers > 0 {
		if learner.teachers, err = trainPanel(ctx, corpus, decks, how); err != nil {
			return nil, err
		}
	}
	if err := learner.learn(ctx, decks, how.Epochs, how.Progress); err != nil {
		return nil, err
	}

	band := float32(defaultBand)
	if how.Base != nil {
		band, languages = how.Base.band, append(languages, how.Base.languages...)
	}
	slices.Sort(languages)
	return newNetwork(slices.Compact(languages), band, &learner.weights, newWordTable(learner.vocabulary.embeddings())), nil
}

// learn studies the decks for some epochs, at a pace that falls to nothing.
func (l *learner) learn(ctx context.Context, decks []deck, epochs int, progress func(done, total int64)) error {
	batch := max(smallestBatch, min(batchTokens, len(l.corpus.Tokens)/fewestBatches))
	var lessons []*lesson
	for epoch := range epochs {
		lessons = lessons[:0]
		for i := range decks {
			lessons = decks[i].deal(l.random, lessons)
		}
		l.random.Shuffle(len(lessons), func(i, j int) { lessons[i], lessons[j] = lessons[j], lessons[i] })
		for i, lesson := range lessons {
			if l.study(lesson); l.tokens >= batch || i == len(lessons)-1 {
				if err := ctx.Err(); err != nil {
					return err
				}
				done, total := epoch*len(lessons)+i, epochs*len(lessons)
				l.step(float32(total-done) / float32(total))
				if progress != nil {
					progress(int64(done), int64(total))
				}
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
	return slices.Collect(maps.Keys(counts))
}
