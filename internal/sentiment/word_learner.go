package sentiment

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/chorus/chorus/internal/text"
)

const wordRate, sharedRate = 0.25, 0.006

// dropout is the share of an example's words that are hidden, so that each learns to speak alone.
var dropout = [...]float32{Rated: 0.6, Labelled: 0.25}

// A learner gathers the gradient of a batch of lessons and then steps along it.
type learner struct {
	corpus     *text.Corpus
	random     *rand.Rand
	vocabulary *vocabulary
	// weights has its gradient and Adam's two moments beside it.
	weights, gradient, mean, variance weights
	steps                             int

	// A batch projects each of its words once. rowOf gives a word id its row
	// in words, table and slopes; row 0 is the zero embedding, and means none.
	rowOf  []int32
	words  []int32
	table  []*features
	slopes []features

	// Room for one lesson.
	rows        []int32
	states      []state
	passes      []pass
	logitSlopes []logits
}

func newLearner(corpus *text.Corpus, base *WordNetwork) *learner {
	random := rand.New(rand.NewPCG(1, 0))
	l := &learner{corpus: corpus, random: random, vocabulary: newVocabulary(corpus, base), rowOf: make([]int32, len(corpus.Words))}
	l.words, l.table, l.slopes = []int32{-1}, []*features{&l.weights.Offset}, []features{{}}
	if base != nil {
		l.weights = base.weights
		return l
	}
	// Embeddings start at zero, so that a word seldom seen says little.
	// Emotions start unlikely and tied to nothing, so that a network that is taught none reports none.
	for o := emotionLogits; o < outputs; o++ {
		l.weights.Bias[o] = -3
	}
	for i := range voteAt + emotionLogits {
		for d := range dims {
			l.weights.Project[d][i] = float32(random.NormFloat64() / math.Sqrt(dims))
		}
	}
	for j := range lanes {
		l.weights.Decay[j] = 0.3 + 0.7*float32(j)/lanes
		for o := range emotionLogits {
			l.weights.Read[j][o] = float32(random.NormFloat64() * 0.3)
		}
	}
	return l
}

func (n *WordNetwork) pupil(corpus *text.Corpus, languages []text.Language) pupil {
	if !slices.ContainsFunc(languages, n.Reads) {
		return nil
	}
	return newLearner(corpus, n)
}

func (l *learner) finish(languages []text.Language) Trained {
	band := float32(0.2)
	if base := l.vocabulary.base; base != nil {
		band, languages = base.band, slices.Compact(slices.Sorted(slices.Values(slices.Concat(languages, base.languages))))
	}
	return newWordNetwork(languages, band, &l.weights, newWordTable(l.vocabulary.embeddings()))
}

// row returns a word's row in the batch, adding it if need be.
func (l *learner) row(word int32) int32 {
	if l.rowOf[word] == 0 {
		row := len(l.words)
		l.rowOf[word], l.words, l.slopes = int32(row), append(l.words, word), append(l.slopes, features{})
		if row == len(l.table) {
			l.table = append(l.table, new(features))
		}
		e := l.vocabulary.words[word].sum()
		l.weights.project(&e, l.table[row])
	}
	return l.rowOf[word]
}

// study adds a lesson's gradient to the batch.
func (l *learner) study(lesson *lesson) {
	start, n := lesson.spans[0].From, len(lesson.spans)
	hidden := dropout[lesson.kind]
	l.rows = l.rows[:0]
	for _, word := range l.corpus.Tokens[start:lesson.spans[n-1].To] {
		// Stop words stay, since a text that loses its "not" has the wrong label.
		if !l.corpus.Words[word].Stop && l.random.Float32() < hidden {
			l.rows = append(l.rows, 0)
		} else {
			l.rows = append(l.rows, l.row(word))
		}
	}
	l.states, l.passes, l.logitSlopes = resize(l.states, len(l.rows)), resize(l.passes, n), resize(l.logitSlopes, n)
	for i, span := range lesson.spans {
		l.passes[i].before = l.states[span.From-start : span.To-start]
		l.weights.forward(l.table, l.rows[span.From-start:span.To-start], &l.passes[i])
	}
	lesson.slopes(l.passes, l.logitSlopes)
	for i, span := range lesson.spans {
		l.weights.backward(l.table, l.rows[span.From-start:span.To-start], &l.passes[i], &l.logitSlopes[i], l.slopes, &l.gradient)
	}
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// step ends the batch, moving every weight at pace times its usual rate.
func (l *learner) step(pace float32) {
	for row, word := range l.words {
		var parts wordParts
		if row > 0 {
			parts, l.rowOf[word] = l.vocabulary.words[word], 0
		}
		e := parts.sum()
		slope := l.weights.unproject(&e, &l.slopes[row], &l.gradient)
		parts.descend(&slope, pace*wordRate)
	}
	// Only queries have an offset.
	clear(l.gradient.Offset[:queryAt])
	clear(l.gradient.Offset[voteAt:])
	l.words, l.slopes, l.slopes[0] = l.words[:1], l.slopes[:1], features{}
	// Adapting changes only the words. A small set would undo what the shared
	// weights know of negation, facts and emotions.
	if l.vocabulary.base == nil {
		l.adam(pace * sharedRate)
	}
	l.gradient = weights{}
}

// adam is the update of Kingma and Ba (2015).
func (l *learner) adam(rate float32) {
	const beta1, beta2, epsilon = 0.9, 0.99, 1e-6
	l.steps++
	rate *= float32(math.Sqrt(1-math.Pow(beta2, float64(l.steps))) / (1 - math.Pow(beta1, float64(l.steps))))
	gradient, mean, variance := l.gradient.vectors(), l.mean.vectors(), l.variance.vectors()
	for v, vector := range l.weights.vectors() {
		for i, g := range gradient[v] {
			mean[v][i] = beta1*mean[v][i] + (1-beta1)*g
			variance[v][i] = beta2*variance[v][i] + (1-beta2)*g*g
			vector[i] -= rate * mean[v][i] / (float32(math.Sqrt(float64(variance[v][i]))) + epsilon)
		}
	}
	for j, decay := range l.weights.Decay {
		l.weights.Decay[j] = max(0, min(1, decay))
	}
}

// vectors lists all the weights.
func (w *weights) vectors() [][]float32 {
	all := [][]float32{w.Offset[:], w.Decay[:], w.Bias[:]}
	for i := range w.Project {
		all = append(all, w.Project[i][:])
	}
	for j := range w.Read {
		all = append(all, w.Read[j][:])
	}
	return all
}
