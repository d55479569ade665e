package main

import (
	"log"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/chorus/chorus/internal/atomicfile"
	"github.com/chorus/chorus/internal/model"
)

// showings is how many times an epoch shows each lesson of a source. Any other is shown once.
var showings = map[string]float64{
	"mams-atsa": 2, "films-ko": 2, "parallel-sentences": 2, "feelings": 3, "doubtful": 3, "mabsa-translated": 0.8, "patterns": 0.5, "unspaced": 0.5, "borrowed": 0.7,
}

// trainSentiment fits the network and the pieces' tones to the labels and the teachers.
func trainSentiment(f folders) error {
	const epochs, batchLessons, warmUp = 9, 192, 0.02
	m, err := readModel(f.inWork("meaning.bin"))
	if err != nil {
		return err
	}
	decks, err := decksOf(f, m)
	if err != nil {
		return err
	}
	learner, random := model.NewLearner(m), rand.New(rand.NewPCG(1, 0))
	learner.Rate, learner.ToneRate, learner.ToneDropout = 0.0035, 1.0, 0.35
	english := slices.Concat(decks["taught"], decks["point-labelled"])
	translations := translationsOf(m, english)
	for epoch := range epochs {
		decks["borrowed"] = borrowed(english, translations, random)
		lessons := deal(decks, random)
		for from := 0; from < len(lessons); from += batchLessons {
			done := (float32(epoch) + float32(from)/float32(len(lessons))) / epochs
			learner.Learn(withWordsHidden(lessons[from:min(from+batchLessons, len(lessons))], random), min(done/warmUp+0.01, 1-done))
		}
		log.Printf("epoch %d of %d: %d lessons", epoch+1, epochs, len(lessons))
	}
	return atomicfile.WriteBytes(f.inWork("model.bin"), learner.Model().Encode())
}

func deal(decks map[string][]model.Lesson, random *rand.Rand) (lessons []*model.Lesson) {
	for _, source := range slices.Sorted(maps.Keys(decks)) {
		times, listed := showings[source]
		if !listed {
			times = 1
		}
		for index := range decks[source] {
			for range int(times + random.Float64()) {
				lessons = append(lessons, &decks[source][index])
			}
		}
	}
	random.Shuffle(len(lessons), func(i, j int) { lessons[i], lessons[j] = lessons[j], lessons[i] })
	return lessons
}

// withWordsHidden copies lessons with a few pieces unknown, more of them in terms, whose side should follow from what is said of them.
func withWordsHidden(lessons []*model.Lesson, random *rand.Rand) []model.Lesson {
	const hidden, hiddenTerms = 0.06, 0.05
	copies := make([]model.Lesson, len(lessons))
	for index, lesson := range lessons {
		pieces := slices.Clone(lesson.Pieces)
		for at := range pieces {
			if len(pieces) > 5 && random.Float64() < hidden {
				pieces[at] = model.Unknown
			}
		}
		for _, term := range lesson.Terms {
			if term.IsTerm > 0.5 && random.Float64() < hiddenTerms {
				pieces[term.From] = model.Unknown
			}
		}
		copies[index] = *lesson
		copies[index].Pieces = pieces
	}
	return copies
}
