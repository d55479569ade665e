package point

import (
	"math"
	"slices"
	"testing"

	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/model"
)

// plainLogit works out the formula of Weights, with no rounding but that of the file.
func plainLogit(c *classifier, pieces []int32, output int) float64 {
	inputs := make([]float32, (len(pieces)+2)*model.MeaningSize)
	for at, piece := range pieces {
		input, _ := c.model.Direction(piece)
		c.stored.correct(piece, &input)
		copy(inputs[(at+1)*model.MeaningSize:], input[:])
	}
	var features, weights [Features]float32
	for filter := range matrix.Filters {
		var row [Window * model.MeaningSize]float32
		bias := c.stored.convolution.read(filter, row[:])
		for at := range pieces {
			features[filter] = max(features[filter], bias+matrix.Dot(row[:], inputs[at*model.MeaningSize:][:len(row)]))
		}
	}
	*(*model.Meaning)(features[matrix.Filters:]) = c.model.Meaning(pieces)
	bias := c.stored.head.read(output, weights[:])
	return float64(bias + matrix.Dot(weights[:], features[:]))
}

func TestRoundingKeepsTheLogits(t *testing.T) {
	c := builtin()
	r := read(t, []review{{text: "It started leaking around the handle."}, {text: "It caught fire on my worktop."}, {text: "Le personnel était très désagréable."}})
	r.prepare()
	for _, sentence := range r.corpus.Sentences {
		pieces, _ := r.spelling.Append(nil, nil, sentence.Span)
		features, s := matrix.New(1, Features), &c.sides[0]
		var e encoder
		e.encode(e.gather(c, append(append([]int32{model.Boundary}, pieces...), model.Boundary)), features.Data, new(model.Meaning))
		logits := matrix.New(1, len(s.layer.Bias))
		s.layer.Apply(logits, features)
		for column, parent := range s.parents {
			want := plainLogit(c, pieces, parent)
			for _, got := range []float32{logits.Data[column], c.logit(parent, features.Data)} {
				if math.Abs(float64(got)-want) > 0.3+0.02*math.Abs(want) {
					t.Fatalf("%s in sentence %d: got %.2f, want %.2f", c.Entries[parent].ID, sentence.Document, got, want)
				}
			}
		}
	}
}

func TestMatchesAreTheSameAfterRelease(t *testing.T) {
	r := read(t, madeUp(1200))
	points := discover(t, r, 2)
	want := match(t, r, points, 2)
	r.Release()
	discover(t, read(t, madeUp(300)), 2)
	if got := match(t, r, points, 2); len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("got %d matches, want the same %d", len(got), len(want))
	}
}
