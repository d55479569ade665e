package sentiment

import (
	"math"

	"github.com/chorus/chorus/internal/text"
)

const (
	// AdaGrad's sums start above zero, so that one example cannot fix a word's
	// meaning, and higher for a word whose meaning is known.
	firstSquares, baseSquares = 30, 100
	wordDecay                 = 0.06
	// A word is learned if it has leastUses, and one more for every tokensPerUse in the corpus.
	leastUses, tokensPerUse = 2, 2_000_000
)

// A vocabulary holds embeddings while they are learned. A word's embedding is
// its own part plus its stem's, so that "leaks" learns from "leaked".
type vocabulary struct {
	base *WordNetwork
	// parts is keyed as a wordTable is.
	parts map[string]*part
	// words holds the parts of each word id.
	words []wordParts
}

// wordParts has nil for a part that is too rare to learn.
type wordParts struct{ own, stem *part }

type part struct {
	value, start embedding
	// squares is AdaGrad's sum, one for the whole vector so that steps keep their direction.
	squares float32
	// stem is the part that a word's own is added to.
	stem *part
}

func newVocabulary(corpus *text.Corpus, base *WordNetwork) *vocabulary {
	wordUses, uses := make([]int, len(corpus.Words)), map[string]int{}
	for _, word := range corpus.Tokens {
		wordUses[word]++
	}
	for id, word := range corpus.Words {
		uses[word.Text] += wordUses[id]
		uses[stemKey(word)] += wordUses[id]
	}
	v := &vocabulary{base: base, parts: map[string]*part{}, words: make([]wordParts, len(corpus.Words))}
	partOf := func(key string, stem *part) *part {
		if p := v.parts[key]; p != nil {
			return p
		}
		p := &part{squares: firstSquares, stem: stem}
		if !v.inherit(key, p) && uses[key] < leastUses+len(corpus.Tokens)/tokensPerUse {
			return nil
		}
		v.parts[key] = p
		return p
	}
	for id, word := range corpus.Words {
		stem := partOf(stemKey(word), nil)
		own := partOf(word.Text, stem)
		if own != nil {
			stem = own.stem // the same letters in another language may have come first
		}
		v.words[id] = wordParts{own, stem}
	}
	return v
}

// inherit starts a part so that its key has the base's embedding, if there is one.
func (v *vocabulary) inherit(key string, p *part) bool {
	if v.base == nil {
		return false
	}
	slot, known := v.base.words.find(key)
	if known {
		_, p.value = v.base.words.entry(slot)
		p.squares = baseSquares
		if p.stem != nil {
			addScaled(&p.value, -1, &p.stem.value)
		}
		p.start = p.value
	}
	return known
}

func (w wordParts) sum() (e embedding) {
	for _, p := range [...]*part{w.own, w.stem} {
		if p != nil {
			addScaled(&e, 1, &p.value)
		}
	}
	return e
}

// descend moves each part against slope, and draws it back towards its start.
func (w wordParts) descend(slope *embedding, rate float32) {
	var squares float32
	for _, x := range slope {
		squares += x * x
	}
	for _, p := range [...]*part{w.own, w.stem} {
		if p != nil {
			p.squares += squares / dims
			step := rate / float32(math.Sqrt(float64(p.squares)))
			addScaled(&p.value, -step*wordDecay, &p.value)
			addScaled(&p.value, step*wordDecay, &p.start)
			addScaled(&p.value, -step, slope)
		}
	}
}

// embeddings returns all that was learned, and what the base knew besides.
func (v *vocabulary) embeddings() map[string]embedding {
	all := make(map[string]embedding, len(v.parts))
	if v.base != nil {
		for slot := range v.base.words.size() {
			if v.base.words.place(slot) != 0 {
				key, e := v.base.words.entry(slot)
				all[string(key)] = e
			}
		}
	}
	for key, p := range v.parts {
		all[key] = wordParts{p, p.stem}.sum()
	}
	return all
}

func addScaled(to *embedding, scale float32, from *embedding) {
	for i := 0; i < dims; i += 4 {
		to[i] += scale * from[i]
		to[i+1] += scale * from[i+1]
		to[i+2] += scale * from[i+2]
		to[i+3] += scale * from[i+3]
	}
}
