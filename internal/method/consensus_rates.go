package method

import (
	"math"
	"slices"

	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/wordbag"
)

// mostCounted bounds the sentences that the rates are estimated from.
const mostCounted = 20_000

// expectations say how often each feature, a stem or a pair of stems, would
// occur in a summary of the group that a person wrote. Stems are numbered
// first, and after them the few pairs that are worth anything.
type expectations struct {
	corpus *text.Corpus
	// stemOf gives each word id its feature, or -1 for punctuation and emoji.
	stemOf []int32
	stems  int32
	// pairs gives a pair its feature, or 0.
	pairs    pairTable[int32]
	features []feature

	// The rest is of use only while the rates are estimated.
	stemUsage []stemUsage
	pairUsage pairTable[usage]
	worthy    []pair
}

type feature struct {
	// mean is its expected count in a summary, none the chance of a count of 0,
	// and worth the gain of its first match.
	mean, none, worth float32
	// next is the gain of its next match.
	next    float32
	topical bool
	// taken is its count in the summary so far.
	taken uint16
}

// usage counts a feature's occurrences, and the voices that it occurs in.
type usage struct {
	uses              float32
	voices, lastVoice uint16
}

type stemUsage struct {
	usage
	// keep is the share of its rate that carries over from reviews to summaries.
	keep float32
}

// spareExpectations saves each group from allocating the large arrays.
var spareExpectations parallel.Spares[expectations]

func (e *expectations) recycle() {
	e.corpus, e.stemOf = nil, nil
	spareExpectations.Put(e)
}

// newExpectations estimates the rates for a summary of length words.
func newExpectations(in *Input, length float64) *expectations {
	corpus, alone := in.Corpus, len(in.Corpus.Documents) == 1
	e := spareExpectations.Get()
	stemOf, stems := wordbag.ByStem.Terms(corpus)
	e.corpus, e.stemOf, e.stems, e.worthy = corpus, stemOf, int32(stems), e.worthy[:0]
	e.features = append(e.features[:0], make([]feature, stems)...)
	e.stemUsage = append(e.stemUsage[:0], make([]stemUsage, stems)...)
	// local gives each stem of the usual words its feature.
	local := slices.Repeat([]int32{-1}, len(usual().stems))
	for id, word := range corpus.Words {
		habit := habitOf(word)
		if local[habit.usualStem()] = stemOf[id]; stemOf[id] >= 0 {
			e.stemUsage[stemOf[id]].keep, e.features[stemOf[id]].topical = habit.carryOver(word, alone), !word.Stop
		}
	}
	perUse := float32(length) / max(e.countSample(in), 1e-9)
	if !alone {
		e.addUsual(local, float32(length*usualWords*usualVoices/(usualVoices+float64(len(corpus.Documents)))), perUse)
	}
	for id, stem := range e.stemUsage {
		e.features[id].settle(stem.usage, float32(max(stem.voices, 1))-1+loneVoice, perUse, stem.keep, 1)
	}
	for _, slot := range e.pairUsage.slots {
		if slot.value.voices > 1 {
			e.addPair(slot, 0, perUse)
		}
	}
	e.pairs.reset(4 * len(e.worthy))
	for index, key := range e.worthy {
		*e.pairs.add(key) = e.stems + int32(index)
	}
	return e
}

// countSample counts sentences at even steps, and returns their weight in words. A
// voice is a document, or a sentence where there is only one document.
func (e *expectations) countSample(in *Input) (words float32) {
	corpus := e.corpus
	e.pairUsage.reset(min(len(corpus.Tokens), 12*mostCounted))
	step, turn, voice := 1+in.allowedCount()/mostCounted, 0, uint16(0)
	for _, document := range corpus.Documents {
		if document.From == document.To {
			continue
		}
		// A long review says more, but is still one opinion.
		weight := float32(1 / math.Sqrt(float64(corpus.Sentences[document.To-1].To-corpus.Sentences[document.From].From)+10))
		for sentence, before := document.From, voice; sentence < document.To; sentence++ {
			if turn += one(in.allows(int(sentence))); turn == step {
				voice += uint16(one(voice == before || len(corpus.Documents) == 1))
				words, turn = words+weight*float32(e.count(corpus.Sentences[sentence].Span, voice, weight)), 0
			}
		}
	}
	return words
}

// count adds a sentence's features, and returns its number of words.
func (e *expectations) count(sentence text.Span, voice uint16, weight float32) (words int) {
	tokens, previous := e.corpus.TokensOf(sentence), int32(-1)
	e.pairUsage.makeRoom(len(tokens))
	for _, word := range tokens {
		stem := e.stemOf[word]
		if stem < 0 {
			continue
		}
		words++
		e.stemUsage[stem].hear(voice, weight)
		if previous >= 0 {
			e.pairUsage.add(pairOf(previous, stem)).hear(voice, weight)
		}
		previous = stem
	}
	return words
}

func (u *usage) hear(voice uint16, weight float32) {
	u.uses, u.voices, u.lastVoice = u.uses+weight, u.voices+uint16(one(u.lastVoice != voice)), voice
}

// addUsual expects the words that any summary uses, in so many words of one. It takes their pairs out of pairUsage.
func (e *expectations) addUsual(local []int32, words, perUse float32) {
	for _, phrase := range usual().phrases {
		switch first := local[phrase.first]; {
		case first < 0:
		case phrase.second < 0:
			e.features[first].mean = phrase.rate * words
		case local[phrase.second] >= 0:
			if slot := e.pairUsage.find(pairOf(first, local[phrase.second])); slot.value.voices > 0 {
				e.addPair(*slot, phrase.rate*words, perUse)
				slot.value.voices = 0
			}
		}
	}
}

// addPair makes a pair a feature if it is worth anything. usual is its mean in any summary.
func (e *expectations) addPair(slot pairSlot[usage], usual, perUse float32) {
	first, second := slot.key.stems()
	f := feature{mean: usual, topical: e.features[first].topical || e.features[second].topical}
	f.settle(slot.value, float32(slot.value.voices-1)*pairRate, perUse, e.stemUsage[first].keep*e.stemUsage[second].keep, pairWorth)
	if f.worth > 0 {
		e.features, e.worthy = append(e.features, f), append(e.worthy, slot.key)
	}
}

// settle turns a usage into an expectation, as if so many of its voices had spoken. One
// is left out, so that what only one person says counts for next to nothing.
func (f *feature) settle(u usage, voices, perUse, keep, worth float32) {
	if f.mean += u.uses * voices / float32(max(u.voices, 1)) * perUse * keep; f.mean > 0 {
		f.none = noneOf(f.mean)
		f.worth = worth * (1 - f.none)
		f.next = f.worth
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
	tokens, previous, kept := e.corpus.TokensOf(e.corpus.Sentences[sentence].Span), int32(-1), len(ids)
	ids = slices.Grow(ids, 2*len(tokens))[:kept+2*len(tokens)]
	for _, word := range tokens {
		stem := e.stemOf[word]
		if stem < 0 {
			continue
		}
		// Each is written and then kept or not, since a branch would go either way at random.
		ids[kept] = stem
		kept += one(e.features[stem].worth > 0)
		ids[kept] = e.pairs.find(pairOf(previous, stem)).value
		kept += one(ids[kept] > 0)
		previous = stem
	}
	return ids[:kept]
}

// take adds features to the summary, or with a step of -1 takes them back.
func (e *expectations) take(ids []int32, step int) {
	for _, id := range ids {
		f := &e.features[id]
		f.taken += uint16(step)
		f.next = f.gainOfMatch(f.taken + 1)
	}
}

// gainOfMatch is what a feature's nth use in the summary is worth.
func (f *feature) gainOfMatch(n uint16) float32 {
	switch {
	case n == 1:
		return f.worth
	case f.topical:
		return repeatWorth * f.atLeast(n)
	}
	return f.atLeast(n)
}

// gain returns how many more of its words and pairs a person's summary is expected to
// match, if the summary takes some features. repeats counts each one's earlier places in ids.
func (e *expectations) gain(ids []int32, repeats []uint16) (gain float64) {
	for at, id := range ids {
		if f := &e.features[id]; repeats[at] == 0 {
			gain += float64(f.next)
		} else {
			gain += float64(f.gainOfMatch(f.taken + repeats[at] + 1))
		}
	}
	return gain
}

// repeatsIn returns the repeats that gain needs. The summary must be empty.
func (e *expectations) repeatsIn(ids []int32) []uint16 {
	repeats := make([]uint16, len(ids))
	for at, id := range ids {
		repeats[at] = e.features[id].taken
		e.features[id].taken++
	}
	for _, id := range ids {
		e.features[id].taken = 0
	}
	return repeats
}

// alone is what gain would return for an empty summary, leaving out what a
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
