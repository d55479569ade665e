package main

import (
	"cmp"
	"log"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/atomicfile"
	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/text"
)

const (
	// reviewsMeant is how many review sentences the teacher of meaning reads.
	reviewsMeant  = 70_000
	meaningEpochs = 6
)

// meaningExamples returns the texts whose vectors are learned.
func meaningExamples(f folders) ([]example, error) {
	examples, err := readExamples(f, false)
	if err != nil {
		return nil, err
	}
	examples = slices.DeleteFunc(examples, func(e example) bool {
		return len(e.Text) > 240 || e.Language == text.English && e.Source != "mabsa" && e.Source != "made-up-points" && !strings.HasPrefix(e.Source, "parallel")
	})
	reviews, err := readLines[string](f.inWork("reviews.jsonl"))
	for _, review := range reviews[:min(len(reviews), reviewsMeant)] {
		examples = append(examples, example{Text: review, Language: text.English})
	}
	return examples, err
}

// meantBy returns the text whose vector an example should have. A translation takes its original's, which ties the languages together.
func meantBy(e example) string { return cmp.Or(e.Original, e.Text) }

// A pair is some pieces, and the direction that their sum should have.
type pair struct {
	pieces []int32
	target *model.Meaning
}

// trainMeaning fits a vector to each piece, so that a text's sum of them points where the teacher's vector does.
func trainMeaning(f folders) error {
	keys, alone, err := readVectors(f, "vocabulary")
	if err != nil {
		return err
	}
	vocabulary := model.NewVocabulary(keys)
	alone = append(make([]model.Meaning, model.Reserved), alone...)
	pairs, err := meaningPairs(f, &vocabulary)
	if err != nil {
		return err
	}
	table := newMeaningTable(keys, alone, pairs)
	random := rand.New(rand.NewPCG(1, 0))
	for epoch := range meaningEpochs {
		random.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
		var total float32
		for _, p := range pairs {
			total += table.learn(p, 1-float32(epoch)/meaningEpochs)
		}
		log.Printf("epoch %d: mean cosine %.3f", epoch+1, total/float32(len(pairs)))
	}
	return atomicfile.WriteBytes(f.inWork("meaning.bin"), model.Untrained(languages, vocabulary, table.vectors).Encode())
}

func meaningPairs(f folders, vocabulary *model.Vocabulary) (pairs []pair, err error) {
	meant, targets, err := readVectors(f, "meant")
	if err != nil {
		return nil, err
	}
	examples, err := meaningExamples(f)
	if err != nil {
		return nil, err
	}
	err = eachLanguage(examples, func(corpus *text.Corpus, indexes []int) {
		spelling := vocabulary.Spell(corpus)
		for document, index := range indexes {
			pieces, _ := spelling.Append(nil, nil, spanOf(corpus, document))
			if at, found := slices.BinarySearch(meant, meantBy(examples[index])); found && len(pieces) > 0 {
				pairs = append(pairs, pair{pieces, &targets[at]})
			}
		}
	})
	return pairs, err
}

// A meaningTable is the vectors while they are learned. Each starts from the teacher's vector of the piece alone, and is drawn back to it.
type meaningTable struct {
	vectors, starts []model.Meaning
	// squares are AdaGrad's sums, one for each vector.
	squares []float32
}

func newMeaningTable(keys []string, alone []model.Meaning, pairs []pair) *meaningTable {
	// A piece starts the shorter the commoner it is (Arora, Liang and Ma, 2017), and a part of a word shorter than a word.
	const common, partWeight = 1500, 0.5
	t := &meaningTable{make([]model.Meaning, len(alone)), make([]model.Meaning, len(alone)), make([]float32, len(alone))}
	uses := make([]float32, len(alone))
	for _, p := range pairs {
		for _, piece := range p.pieces {
			uses[piece]++
		}
	}
	for index, key := range keys {
		piece := index + int(model.Reserved)
		weight := common / (common + uses[piece])
		if !strings.Contains(key, model.WordStart) && !model.IsUnspaced(key) {
			weight *= partWeight
		}
		t.starts[piece].Add(weight, &alone[piece])
	}
	copy(t.vectors, t.starts)
	return t
}

// learn takes a step that raises a pair's cosine, and returns what that was.
func (t *meaningTable) learn(p pair, pace float32) float32 {
	const rate, firstSquares, pull = 0.45, 0.5, 0.02
	var sum model.Meaning
	for _, piece := range p.pieces {
		sum.Add(1, &t.vectors[piece])
	}
	length := max(sum.Normalize(), 0.5)
	cosine := sum.Dot(p.target)
	var slope model.Meaning
	slope.Add(1/length, p.target)
	slope.Add(-cosine/length, &sum)
	for _, piece := range p.pieces {
		if piece != model.Unknown {
			t.squares[piece] += slope.Dot(&slope)
			step := pace * rate / float32(math.Sqrt(float64(firstSquares+t.squares[piece])))
			t.vectors[piece].Add(-step*pull, &t.vectors[piece])
			t.vectors[piece].Add(step*pull, &t.starts[piece])
			t.vectors[piece].Add(step, &slope)
		}
	}
	return cosine
}
