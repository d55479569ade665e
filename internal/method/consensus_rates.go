package method

import (
	"math"
	"math/bits"

	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/wordnet"
)

var Prior = map[string]float32{}
var K = map[string]float64{}

func k(name string, v float64) float64 {
	if x, ok := K[name]; ok {
		return x
	}
	return v
}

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
	prior []float32
}

type feature struct {
	// uses and voices count its occurrences, and the voices that it occurs in.
	uses              float32
	voices, lastVoice int32
	// keep is the share of its rate that carries over from reviews to summaries.
	keep float32
	// mean is its expected count in a summary, and worth that of its first match.
	mean, worth float32
	topical     bool
	// taken is its count in the summary so far.
	taken uint16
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
	e := &expectations{corpus: corpus, stemOf: stemOf, stems: int32(len(names))}
	alone := len(corpus.Documents) == 1
	step := 1 + in.allowedCount()/mostCounted
	e.pairs = newPairTable(min(len(corpus.Tokens)/2, 8*mostCounted))
	e.features = make([]feature, len(names), len(names)+len(e.pairs.slots)/2)
	for id, word := range corpus.Words {
		if stem := stemOf[id]; stem >= 0 {
			e.features[stem].keep, e.features[stem].topical = carryOver(word, alone), !word.Stop
		}
	}
	var words float32
	turn := 0
	q := text.NewQuotability(corpus)
	gamma := k("gamma", 0.3)
	for index, document := range corpus.Documents {
		if document.From == document.To {
			continue
		}
		// A long review says more, but is still one opinion.
		weight := float32(math.Pow(float64(corpus.Sentences[document.To-1].To-corpus.Sentences[document.From].From)+10, -gamma))
		for sentence := document.From; sentence < document.To; sentence++ {
			if !in.allows(int(sentence)) {
				continue
			}
			if turn++; turn%step == 0 {
				voice := int32(index)
				if alone {
					voice = sentence
				}
				w := weight
				if !alone {
					w *= float32(math.Pow(0.05+q.Of(int(sentence)), k("wq", 0)) * math.Pow(float64(corpus.Sentences[sentence].Length)+5, -k("wlen", 0)))
					if in.Opinions != nil {
						if in.Opinions.SideOf(int(sentence)) == 1 {
							w *= float32(k("wneutral", 1))
						}
						if len(in.Opinions.MentionsIn(int(sentence))) == 0 {
							w *= float32(k("wtheme", 1))
						}
					}
					cop := false
					for _, t := range corpus.TokensOf(corpus.Sentences[sentence].Span) {
						switch corpus.Words[t].Text {
						case "is", "are", "was", "were":
							cop = true
						}
					}
					if !cop {
						w *= float32(k("wcop", 1))
					}
				}
				words += w * float32(e.count(corpus.Sentences[sentence].Span, voice+1, w))
			}
		}
	}
	e.prior = make([]float32, len(e.features))
	if !alone {
		scale := float32(length * k("bg", 0) * k("bgn", 30) / (k("bgn", 30) + float64(len(corpus.Documents))))
		for id, name := range names {
			e.prior[id] = Prior[name] * scale
		}
		for _, s := range e.pairs.slots {
			if s.id > 0 {
				e.prior[s.id] = Prior[names[s.first]+" "+names[s.second]] * scale * float32(k("bgp", 1))
			}
		}
	}
	e.settle(float32(length*k("own", 1)) / max(words, 1e-9))
	return e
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
	lone, pairRate, pairWeight, sharp := float32(k("lone", 0.1)), float32(k("pairRate", 0.7)), float32(k("pairWeight", 1)), k("sharp", 0)
	for id := range e.features {
		f := &e.features[id]
		if f.voices == 0 {
			continue
		}
		voices := float32(f.voices)
		if int32(id) >= e.stems {
			if f.voices > 1 || e.prior[id] > 0 {
				f.mean = pairRate*f.uses*(voices-1)/voices*perUse*f.keep + e.prior[id]
				f.worth = pairWeight * atLeast(f.mean, 1)
			}
			continue
		}
		f.mean = f.uses * (voices - 1 + lone) / voices * perUse * f.keep
		if f.topical {
			f.mean *= float32(math.Pow(float64(f.mean)/0.3, sharp))
		}
		f.mean += e.prior[id]
		f.worth = atLeast(f.mean, 1)
	}
}

// atLeast is the chance that a Poisson count with the given mean reaches n.
func atLeast(mean float32, n uint16) float32 {
	term := math.Exp(-float64(mean))
	tail := 1 - term
	for count := uint16(1); count < n && tail > 0; count++ {
		term *= float64(mean) / float64(count)
		tail -= term
	}
	return float32(max(tail, 0))
}

// carryOver says how much more or less often than its reviews a summary uses a
// word. Reviews tell a story in the first person and the past; summaries say
// what the product is like.
func carryOver(word *text.Word, alone bool) float32 {
	if alone {
		if word.Stop {
			return float32(k("aloneStop", 0.6))
		}
		return 1
	}
	switch word.Stem {
	case "i", "me", "my", "we", "us", "our", "am", "myself", "he", "she", "her", "his", "him":
		return 0
	case "was", "were":
		return float32(k("was", 0.8))
	case "had", "did", "got", "would", "been", "went", "came", "bought", "when", "after", "then", "just", "so", "becaus", "what", "if", "there":
		return float32(k("story", 0.4))
	case "is", "are":
		return float32(k("is", 1.5))
	case "the", "and":
		return float32(k("the", 1.2))
	case "veri", "this":
		return float32(k("very", 1.2))
	case "love", "awesom", "amaz", "wonder", "fantast", "best", "perfect", "thing", "time", "like", "one", "go", "buy", "purchas":
		return float32(k("gush", 0.5))
	case "great", "good", "nice", "excel":
		return float32(k("great", 1))
	}
	if word.Stop {
		return float32(k("stop", 0.8))
	}
	c := k("content", 1.2)
	switch e := wordnet.Lookup(word.Text); {
	case word.Kind == text.Number:
		c *= k("num", 1)
	case !e.Known():
		c *= k("unk", 1)
	case e.Part == wordnet.Adjective:
		c *= k("adj", 1)
	case e.Part == wordnet.Verb:
		c *= k("verb", 1)
	case e.Part == wordnet.Adverb:
		c *= k("adv", 1)
	case e.Category == wordnet.Time || e.Category == wordnet.Quantity:
		c *= k("time", 1)
	}
	return float32(c)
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
	// Saying a topic twice may match, but a reader learns nothing from it.
	repeated := float32(k("repeat", 0.6))
	for _, id := range ids {
		f := &e.features[id]
		f.taken++
		switch {
		case f.taken == 1:
			gain += float64(f.worth)
		case f.topical:
			gain += float64(repeated * atLeast(f.mean, f.taken))
		default:
			gain += float64(atLeast(f.mean, f.taken))
		}
	}
	return gain
}

func (e *expectations) release(ids []int32) {
	for _, id := range ids {
		e.features[id].taken--
	}
}

// A pairTable numbers pairs of stems. It is open-addressed because a Go map
// took most of the method's time.
type pairTable struct {
	slots []pairSlot
	used  int
}

// A pairSlot is free while its id is 0, which a pair's never is.
type pairSlot struct{ first, second, id int32 }

func newPairTable(pairs int) pairTable {
	return pairTable{slots: make([]pairSlot, 4<<bits.Len(uint(pairs/2)))}
}

func (t *pairTable) find(first, second int32) *pairSlot {
	for at := (uint64(first)<<32 | uint64(second)) * 0x9E3779B97F4A7C15 >> 36; ; at++ {
		if slot := &t.slots[at&uint64(len(t.slots)-1)]; slot.id == 0 || slot.first == first && slot.second == second {
			return slot
		}
	}
}

// add returns the id of a pair, which is next if it is new.
func (t *pairTable) add(first, second, next int32) int32 {
	if 4*t.used >= 3*len(t.slots)-4 {
		old := t.slots
		t.slots = make([]pairSlot, 2*len(old))
		for _, slot := range old {
			if slot.id != 0 {
				*t.find(slot.first, slot.second) = slot
			}
		}
	}
	slot := t.find(first, second)
	if slot.id == 0 {
		*slot = pairSlot{first, second, next}
		t.used++
	}
	return slot.id
}
