package theme

import (
	"math"
	"slices"

	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/quotability"
	"github.com/chorus/chorus/internal/text"
)

// mostCompared bounds the mentions that a quote is chosen from.
const mostCompared = 300

// A Quoter picks quotes from one corpus.
type Quoter struct {
	corpus     *text.Corpus
	judge      *quotability.Judge
	polarityOf func(sentence int) opinion.Polarity
	quoted     []int32
	// Typicality tells, for each sentence compared so far, how near it came
	// to being the quote, from 0 to 1.
	Typicality []float32
	// users counts, for each word id, the compared sentences that use it.
	users, lastUser []int32
	// topical is 0 for a stop word and 1 for any other, by word id.
	topical []uint8
}

// NewQuoter returns a Quoter that weighs sentences with judge. polarityOf gives
// that of a whole sentence.
func NewQuoter(corpus *text.Corpus, judge *quotability.Judge, polarityOf func(sentence int) opinion.Polarity) *Quoter {
	topical := make([]uint8, len(corpus.Words))
	for id, word := range corpus.Words {
		topical[id] = uint8(one(!word.Stop))
	}
	return &Quoter{
		topical: topical, corpus: corpus, judge: judge, polarityOf: polarityOf, Typicality: matrix.Zeros[float32](len(corpus.Sentences)),
		users: matrix.Zeros[int32](len(corpus.Words)), lastUser: matrix.Zeros[int32](len(corpus.Words)),
	}
}

// Typical returns the one of the mentions at some places in all, which share a stance, whose
// sentence has most in common with the others: typical, not extreme. It
// reports false if none can be quoted.
func (q *Quoter) Typical(all []opinion.Annotation, places []int32) (best opinion.Annotation, found bool) {
	stride := q.compare(all, places)
	defer q.forget(all, places, stride)
	bestScore, scores := 0.0, make([]float64, 0, mostCompared)
	for at := 0; at < len(places); at += stride {
		mention := all[places[at]]
		score := q.sharedWords(mention) * q.judge.Of(int(mention.Sentence)) * (0.25 + min(0.75, math.Abs(float64(mention.Score))))
		if q.polarityOf(int(mention.Sentence)) != mention.Polarity {
			score /= 3 // the rest of the sentence says the opposite
		}
		scores = append(scores, score)
		if score > bestScore && slices.Contains(q.quoted, mention.Sentence) {
			score /= 3
		}
		if score > bestScore {
			best, bestScore = mention, score
		}
	}
	for at := 0; at < len(places); at += stride {
		if nearness := &q.Typicality[all[places[at]].Sentence]; bestScore > 0 {
			*nearness = max(*nearness, float32(min(1, scores[at/stride]/bestScore)))
		}
	}
	if bestScore > 0 {
		q.quoted = append(q.quoted, best.Sentence)
	}
	return best, bestScore > 0
}

// Plainest returns up to most of the clauses at some places in all, which make one point, whose sentences
// say it surely, shortly, and in the words of its name and of the others. They are of different documents and wordings.
func (q *Quoter) Plainest(all []opinion.Annotation, places []int32, name []*text.Word, most int) (best []opinion.Annotation) {
	stride := q.compare(all, places)
	defer q.forget(all, places, stride)
	scores, greatest := make([]float64, 0, mostCompared), 0.0
	for at := 0; at < len(places); at += stride {
		score := q.plainness(all[places[at]], name)
		scores, greatest = append(scores, score), max(greatest, score)
	}
	for index, score := range scores {
		if nearness := &q.Typicality[all[places[index*stride]].Sentence]; greatest > 0 {
			*nearness = max(*nearness, float32(score/greatest))
		}
	}
	for len(best) < most && greatest > 0 && slices.Max(scores) > 0 {
		index := slices.Index(scores, slices.Max(scores))
		clause := all[places[index*stride]]
		if scores[index] = 0; !slices.ContainsFunc(best, func(other opinion.Annotation) bool {
			return q.corpus.Sentences[other.Sentence].Document == q.corpus.Sentences[clause.Sentence].Document || slices.Equal(q.tokensOf(other), q.tokensOf(clause))
		}) {
			best = append(best, clause)
		}
	}
	return best
}

func (q *Quoter) plainness(clause opinion.Annotation, name []*text.Word) float64 {
	const usualLength, shortest = 16.0, 6
	shared, words, named, tidy := 1.0, 2.0, 0.0, 1.0
	for _, id := range q.corpus.TokensOf(clause.Span) {
		if word := q.corpus.Words[id]; word.Kind == text.Emoji {
			tidy = 0.5
		} else if !word.Stop {
			shared, words = shared+math.Sqrt(float64(q.users[id]-1)), words+1
			if slices.ContainsFunc(name, func(w *text.Word) bool { return w.Stem == word.Stem }) {
				named++
			}
		}
	}
	sentence := q.corpus.Sentences[clause.Sentence]
	sureness, length := float64(clause.Score*clause.Score), float64(sentence.Length)/usualLength
	score := math.Sqrt(shared/math.Sqrt(words)) * (1 + 0.5*min(named, 2)) * sureness * sureness * q.judge.Of(int(clause.Sentence)) / (1 + length*length*length)
	if q.polarityOf(int(clause.Sentence)) != clause.Polarity {
		score /= 3
	}
	// The rest of the sentence is of something else, and a few words say no more than the name.
	return score * tidy * (1 + float64(clause.To-clause.From)/float64(sentence.To-sentence.From)) * min(1, float64(sentence.Length)/shortest)
}

// compare counts the users of each word, among every so many of the places.
func (q *Quoter) compare(all []opinion.Annotation, places []int32) (stride int) {
	stride = (len(places) + mostCompared - 1) / mostCompared
	for at := 0; at < len(places); at += stride {
		for _, word := range q.tokensOf(all[places[at]]) {
			q.users[word] += one(q.lastUser[word] != all[places[at]].Sentence+1)
			q.lastUser[word] = all[places[at]].Sentence + 1
		}
	}
	return stride
}

func (q *Quoter) forget(all []opinion.Annotation, places []int32, stride int) {
	for at := 0; at < len(places); at += stride {
		for _, word := range q.tokensOf(all[places[at]]) {
			q.users[word], q.lastUser[word] = 0, 0
		}
	}
}

func (q *Quoter) tokensOf(mention opinion.Annotation) []int32 {
	return q.corpus.TokensOf(q.corpus.Sentences[mention.Sentence].Span)
}

// sharedWords rewards content words that other mentions use, the nearer the
// theme the more, and holds length against a sentence.
func (q *Quoter) sharedWords(mention opinion.Annotation) float64 {
	const near, usualLength = 5, 14.0
	sentence := q.corpus.Sentences[mention.Sentence]
	shared := 1.0
	for at := sentence.From; at < sentence.To; at++ {
		word := q.corpus.Tokens[at]
		if mention.From <= at && at < mention.To || q.corpus.Tokens[max(at, 1)-1] == word {
			continue
		}
		weight := math.Sqrt(float64((q.users[word] - 1) * int32(q.topical[word]))) // no branch: stop words come at random
		if at < mention.From-near || at >= mention.To+near {
			weight /= 3
		}
		shared += weight
	}
	length := float64(sentence.Length) / usualLength
	return shared / (1 + length*length)
}
