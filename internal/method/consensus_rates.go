package method

import (
	"math"
	"slices"
	"sync"

	"github.com/chorus/chorus/internal/text"
)

// mostCounted is about how many sentences the rates are estimated from.
const mostCounted = 20_000

// expectations say how often each feature, a stem or a pair of stems, would
// occur in a summary of the group that a person wrote. Stems are numbered
// first and pairs after them.
type expectations struct {
	corpus *text.Corpus
	// stemOf gives each word id its feature, or -1 for punctuation and emoji.
	stemOf   []int32
	stems    int32
	pairs    pairTable
	features []feature
}

type feature struct {
	// uses and voices count its occurrences, and the voices that it occurs in.
	uses              float32
	voices, lastVoice int32
	// keep is the share of its rate that carries over from reviews to summaries.
	keep float32
	// mean is its expected count in a summary, none the chance of a count of 0,
	// and worth the gain of its first match.
	mean, none, worth float32
	topical           bool
	// taken is its count in the summary so far.
	taken uint16
}

// spareExpectations saves each group from allocating the two large arrays.
var spareExpectations = sync.Pool{New: func() any { return new(expectations) }}

func (e *expectations) recycle() {
	e.corpus, e.stemOf = nil, nil
	spareExpectations.Put(e)
}

// newExpectations estimates the rates for a summary of length words. A voice
// is a document, or a sentence where there is only one document.
func newExpectations(in *Input, length float64) *expectations {
	corpus := in.Corpus
	stemOf, names := text.Terms(corpus, func(word *text.Word) string {
		if word.Kind >= text.Emoji {
			return ""
		}
		return word.Stem
	})
	e := spareExpectations.Get().(*expectations)
	e.corpus, e.stemOf, e.stems = corpus, stemOf, int32(len(names))
	alone := len(corpus.Documents) == 1
	step := 1 + in.allowedCount()/mostCounted
	e.pairs.reset(min(len(corpus.Tokens)/2, 4*mostCounted))
	e.features = append(e.features[:0], make([]feature, len(names))...)
	for id, word := range corpus.Words {
		if stem := stemOf[id]; stem >= 0 {
			e.features[stem].keep, e.features[stem].topical = carryOver(word, alone), !word.Stop
		}
	}
	var words float32
	turn := 0
	for index, document := range corpus.Documents {
		if document.From == document.To {
			continue
		}
		// A long review says more, but is still one opinion.
		weight := float32(1 / math.Sqrt(float64(corpus.Sentences[document.To-1].To-corpus.Sentences[document.From].From)+10))
		for sentence := document.From; sentence < document.To; sentence++ {
			if !in.allows(int(sentence)) {
				continue
			}
			if turn++; turn == step {
				voice := int32(index)
				if alone {
					voice = sentence
				}
				words, turn = words+weight*float32(e.count(corpus.Sentences[sentence].Span, voice+1, weight)), 0
			}
		}
	}
	if !alone {
		e.addUsual(float32(length * usualWords * usualVoices / (usualVoices + float64(len(corpus.Documents)))))
	}
	e.settle(float32(length) / max(words, 1e-9))
	return e
}

var rateMemo = text.NewMemo()

// addUsual expects the words that any summary uses, in so many words of one.
func (e *expectations) addUsual(words float32) {
	rates := usual()
	local := slices.Repeat([]int32{-1}, len(rates.stems))
	place := func(word *text.Word) uint32 { return uint32(rates.stems[word.Stem]) }
	for id, word := range e.corpus.Words {
		local[word.Recall(rateMemo, place)] = e.stemOf[id]
	}
	for _, phrase := range rates.phrases {
		switch first := local[phrase.first]; {
		case first < 0:
		case phrase.second < 0:
			e.features[first].mean = phrase.rate * words
		case local[phrase.second] >= 0:
			if pair := e.pairs.find(first, local[phrase.second]).id; pair > 0 {
				e.features[pair].mean = phrase.rate * words
			}
		}
	}
}

// count adds a sentence's features, and returns its number of words.
func (e *expectations) count(sentence text.Span, voice int32, weight float32) (words int) {
	hear := func(id int32) {
		f := &e.features[id]
		if f.uses += weight; f.lastVoice != voice {
			f.voices, f.lastVoice = f.voices+1, voice
		}
	}
	previous := int32(-1)
	for _, word := range e.corpus.TokensOf(sentence) {
		stem := e.stemOf[word]
		if stem < 0 {
			continue
		}
		words++
		hear(stem)
		if previous >= 0 {
			pair := e.pairs.add(previous, stem, int32(len(e.features)))
			if int(pair) == len(e.features) {
				first, second := &e.features[previous], &e.features[stem]
				e.features = append(e.features, feature{keep: first.keep * second.keep, topical: first.topical || second.topical})
			}
			hear(pair)
		}
		previous = stem
	}
	return words
}

// settle turns counts into expectations. One voice's share of each count is
// left out, so that what only one person says counts for next to nothing.
func (e *expectations) settle(perUse float32) {
	for id := range e.features {
		f := &e.features[id]
		voices := float32(max(f.voices, 1))
		rate, worth := voices-1+loneVoice, float32(1)
		if int32(id) >= e.stems {
			rate, worth = (voices-1)*pairRate, pairWorth
		}
		if f.mean += f.uses * rate / voices * perUse * f.keep; f.mean > 0 {
			f.none = noneOf(f.mean)
			f.worth = worth * (1 - f.none)
		}
	}
}

// noneOf is the chance that a Poisson count is 0. Most means are tiny, and spare the Exp.
func noneOf(mean float32) float32 {
	if mean < 0.05 {
		return 1 - mean + float32(mean*mean)/2
	}
	return float32(math.Exp(-float64(mean)))
}

// atLeast is the chance that the feature's Poisson count reaches n.
func (f *feature) atLeast(n uint16) float32 {
	term, tail := f.none, 1-f.none
	for count := uint16(1); count < n && tail > 0; count++ {
		term *= f.mean / float32(count)
		tail -= term
	}
	return max(tail, 0)
}

// appendFeatures appends the features of a sentence that are worth anything.
func (e *expectations) appendFeatures(ids []int32, sentence int) []int32 {
	previous := int32(-1)
	for _, word := range e.corpus.TokensOf(e.corpus.Sentences[sentence].Span) {
		stem := e.stemOf[word]
		if stem < 0 {
			continue
		}
		if e.features[stem].worth > 0 {
			ids = append(ids, stem)
		}
		if previous >= 0 {
			if pair := e.pairs.find(previous, stem).id; pair > 0 && e.features[pair].worth > 0 {
				ids = append(ids, pair)
			}
		}
		previous = stem
	}
	return ids
}

// take adds features to the summary, and returns how many more of its words
// and pairs a person's summary is expected to match.
func (e *expectations) take(ids []int32) (gain float64) {
	for _, id := range ids {
		f := &e.features[id]
		f.taken++
		switch {
		case f.taken == 1:
			gain += float64(f.worth)
		case f.topical:
			gain += float64(repeatWorth * f.atLeast(f.taken))
		default:
			gain += float64(f.atLeast(f.taken))
		}
	}
	return gain
}

// alone is what take would return for an empty summary, leaving out what a
// sentence repeats. It changes nothing, so many goroutines can call it.
func (e *expectations) alone(ids []int32) (gain float32) {
	var maybeSeen [4]uint64
	for at, id := range ids {
		word, bit := &maybeSeen[id>>6&3], uint64(1)<<(id&63)
		if *word&bit == 0 || !slices.Contains(ids[:at], id) {
			gain += e.features[id].worth
		}
		*word |= bit
	}
	return gain
}

func (e *expectations) release(ids []int32) {
	for _, id := range ids {
		e.features[id].taken--
	}
}
