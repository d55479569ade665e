package main

import (
	"math/rand/v2"
	"slices"

	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/model"
)

// translationsOf gives each piece that is common in some English lessons the pieces of other
// languages that are nearer to it in meaning than to any other such piece.
func translationsOf(m *model.Model, english []model.Lesson) [][]int32 {
	// English reviews hold a few stray words of other languages.
	const common, stray, near = 15, 3, 0.62
	uses := make([]int, m.Pieces())
	for _, lesson := range english {
		for _, piece := range lesson.Pieces {
			uses[piece]++
		}
	}
	var words []int32
	var directions []float32
	for piece := model.Reserved; int(piece) < len(uses); piece++ {
		if uses[piece] >= common {
			direction, _ := m.Direction(piece)
			words, directions = append(words, piece), append(directions, direction[:]...)
		}
	}
	count := len(words) / matrix.WideLanes * matrix.WideLanes
	columns, cosines := matrix.Quantize(matrix.Of(directions, model.MeaningSize).Slice(0, count).Transposed()), matrix.New(1, count)
	translations := make([][]int32, len(uses))
	for piece := model.Reserved; int(piece) < len(uses); piece++ {
		if uses[piece] < stray {
			direction, _ := m.Direction(piece)
			clear(cosines.Data)
			cosines.SetProduct(cosines, matrix.Of(direction[:], model.MeaningSize), columns)
			if nearest := likeliest(cosines.Data); cosines.Data[nearest] >= near {
				translations[words[nearest]] = append(translations[words[nearest]], piece)
			}
		}
	}
	return translations
}

// borrowed copies English lessons with some of their words in other languages, which lends those what the English teacher knows.
func borrowed(english []model.Lesson, translations [][]int32, random *rand.Rand) []model.Lesson {
	const share = 0.45
	copies := slices.Clone(english)
	for index := range copies {
		pieces := slices.Clone(copies[index].Pieces)
		for at, piece := range pieces {
			// The commoner pieces come first, and are drawn more often.
			if choices := translations[piece]; len(choices) > 0 && random.Float64() < share {
				pieces[at] = choices[random.IntN(1+random.IntN(len(choices)))]
			}
		}
		copies[index].Pieces = pieces
	}
	return copies
}
