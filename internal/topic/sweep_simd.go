//go:build goexperiment.simd && amd64

package topic

import (
	"math/bits"
	"simd/archsimd"
)

// places is how many numbers a register holds.
const places = 8

// A wide is a number for each of up to wideTopics topics, in two registers.
type wide struct{ low, high archsimd.Float32x8 }

func load(x *[wideTopics]float32) wide {
	return wide{archsimd.LoadFloat32x8(x[:]), archsimd.LoadFloat32x8(x[places:])}
}

func all(x float32) wide {
	v := archsimd.BroadcastFloat32x8(x)
	return wide{v, v}
}

func (a wide) add(b wide) wide { return wide{a.low.Add(b.low), a.high.Add(b.high)} }
func (a wide) sub(b wide) wide { return wide{a.low.Sub(b.low), a.high.Sub(b.high)} }
func (a wide) mul(b wide) wide { return wide{a.low.Mul(b.low), a.high.Mul(b.high)} }
func (a wide) div(b wide) wide { return wide{a.low.Div(b.low), a.high.Div(b.high)} }

func (a wide) store(x *[wideTopics]float32) {
	a.low.Store(x[:])
	a.high.Store(x[places:])
}

// masks pick places out of registers.
type masks struct {
	// only[t] is 1 for topic t alone.
	only [wideTopics][wideTopics]float32
	// onward[p] is 1 from place p on, and every[p] permutes place p into all.
	onward [places][places]float32
	every  [places][places]uint32
}

func (m *masks) fill() {
	for topic := range wideTopics {
		m.only[topic][topic] = 1
	}
	for p := range places {
		for q := range places {
			if m.every[p][q] = uint32(p); q >= p {
				m.onward[p][q] = 1
			}
		}
	}
}

// sweep is plainSweep in AVX2, with the counts kept in registers. It does the
// same operations in the same order, so it gives the same bits.
func (s *sampler) sweep() {
	if !archsimd.X86.AVX2() || s.k > wideTopics {
		s.plainSweep()
		return
	}
	var m masks
	m.fill()
	var isTopic, uses [wideTopics]float32
	for topic, count := range s.byTopic {
		isTopic[topic], uses[topic] = 1, count
	}
	k, terms, topics, fractions, start := s.k, s.terms, s.topics, s.fractions, 0
	topicPriors, termPriors, prior, byTopic := all(topicPrior), all(termPrior), all(s.prior), load(&uses)
	for _, end := range s.ends {
		var bySentence wide
		for _, topic := range topics[start:end] {
			bySentence = bySentence.add(load(&m.only[topic]))
		}
		for ; start < end; start++ {
			row, own := (*[wideTopics]float32)(s.byTerm[int(terms[start])*k:]), load(&m.only[topics[start]])
			inSentence, inTerm, inTopic := bySentence.sub(own), load(row).sub(own), byTopic.sub(own)
			chances := inSentence.add(topicPriors).mul(inTerm.add(termPriors)).mul(load(&isTopic).div(inTopic.add(prior)))

			// Each place adds up the chances as far as its own, one at a time.
			var cumulative wide
			for p := range places {
				chance := chances.low.Permute(archsimd.LoadUint32x8(m.every[p][:]))
				cumulative = cumulative.add(wide{chance.Mul(archsimd.LoadFloat32x8(m.onward[p][:])), chance})
			}
			for p := range k - places {
				chance := chances.high.Permute(archsimd.LoadUint32x8(m.every[p][:]))
				cumulative.high = cumulative.high.Add(chance.Mul(archsimd.LoadFloat32x8(m.onward[p][:])))
			}
			total := cumulative.high.Permute(archsimd.LoadUint32x8(m.every[places-1][:]))
			drawn := total.Mul(archsimd.LoadFloat32x8(fractions[start:]).Permute(archsimd.Uint32x8{}))
			passed := uint(cumulative.low.LessEqual(drawn).ToBits()) | uint(cumulative.high.LessEqual(drawn).ToBits())<<places

			// Most uses keep their topic, so the processor bets on that and starts on the next.
			if topic := int32(min(bits.TrailingZeros(^passed), k-1)); topic != topics[start] {
				topics[start], own = topic, load(&m.only[topic])
				bySentence, byTopic = inSentence.add(own), inTopic.add(own)
				inTerm.add(own).store(row)
			}
		}
	}
	byTopic.store(&uses)
	archsimd.ClearAVXUpperBits()
	copy(s.byTopic, uses[:])
}
