package main

import (
	"log"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"

	"github.com/chorus/chorus/internal/atomicfile"
	"github.com/chorus/chorus/internal/model"
)

func knob(name string, x float64) float64 {
	if v, err := strconv.ParseFloat(os.Getenv(name), 64); err == nil {
		return v
	}
	return x
}

// showings is how many times an epoch shows each lesson of a source. Any other is shown once.
var showings = map[string]float64{
	"mams-atsa": knob("MAMS", 2), "semeval14-restaurants": knob("GOLD", 1), "semeval14-laptops": knob("GOLD", 1), "dynasent-r1": knob("GOLD", 1), "films-ko": knob("KO", 2), "goemotions": 0.5, "mabsa-translated": 0.8,
	"parallel-sentences": 2, "parallel-words": 1, "terms": 0, "made-up": 1, "patterns": 0.7,
}

// trainSentiment fits the network and the pieces' tones to the labels and the teachers.
func trainSentiment(f folders) error {
	const batchLessons, warmUp = 128, 0.02
	epochs := int(knob("EPOCHS", 6))
	m, err := readModel(f.inWork("meaning.bin"))
	if err != nil {
		return err
	}
	decks, err := decksOf(f, m)
	if err != nil {
		return err
	}
	learner, random := model.NewLearner(m), rand.New(rand.NewPCG(1, 0))
	learner.Rate, learner.ToneRate, learner.ToneDropout = float32(knob("RATE", 0.003)), float32(knob("TONE", 1.2)), float32(knob("TDROP", 0.3))
	for epoch := range epochs {
		lessons := deal(decks, random)
		for from := 0; from < len(lessons); from += batchLessons {
			done := (float32(epoch) + float32(from)/float32(len(lessons))) / float32(epochs)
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

var hidden, hiddenTerms = knob("HIDE", 0.05), knob("HIDET", 0.05)
