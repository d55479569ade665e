package transformer

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"
)

const (
	slotsAxis = "slots"
	// slotInput is the first free slot of the cache.
	slotInput = "slot"
)

// A Decoder predicts a target from a source, token by token. It is safe for concurrent use.
type Decoder struct {
	model       *Model
	start, step *program
	headWidth   int
}

// Decoder compiles the model for generation, with its matrices rounded to 8 bits or not.
func (m *Model) Decoder(rounded bool) (*Decoder, error) {
	mode := infer
	if rounded {
		mode = inferInt8
	}
	d := &Decoder{model: m}
	var startErr, stepErr error
	d.start, startErr = m.compile(mode, func(b *builder) (outputs []*graph.Node) {
		for _, m := range b.readSource() {
			outputs, d.headWidth = append(outputs, m.keys, m.values), m.keys.Shape().Dim(3)
		}
		return outputs
	})
	if startErr == nil {
		d.step, stepErr = m.compile(mode, d.buildStep)
	}
	return d, errors.Join(startErr, stepErr)
}

// memoryInput names the ith of the arrays along an axis: each layer's keys, then its values.
func memoryInput(axis string, i int) string { return fmt.Sprint(axis, ".memory.", i) }

func (d *Decoder) buildStep(b *builder) []*graph.Node {
	input := func(axis string, i int) *graph.Node {
		return b.input(memoryInput(axis, i), dtypes.Float32, batchAxis, b.decoder.heads, axis, d.headWidth)
	}
	source := make([]memory, b.decoder.layers)
	for i := range source {
		source[i] = memory{input(sourceAxis, 2*i), input(sourceAxis, 2*i+1)}
	}
	zero := graph.Const(b.graph, int32(0))
	at := []*graph.Node{zero, zero, b.input(slotInput, dtypes.Int32), zero}
	var caches []*graph.Node
	states := b.decode(source, slotsAxis, func(i int, m memory) memory {
		m = memory{graph.DynamicUpdateSlice(input(slotsAxis, 2*i), m.keys, at), graph.DynamicUpdateSlice(input(slotsAxis, 2*i+1), m.values, at)}
		caches = append(caches, m.keys, m.values)
		return m
	})
	logits := b.nextTokenLogits(states)
	return append(caches, graph.LogSoftmax(logits, 2), logits)
}

// A Session writes one source's target along several beams.
//
// Its key-value cache is never reordered. Each step adds a slot for each beam,
// and a beam's mask shows it only the slots of its ancestors.
type Session struct {
	*Decoder
	// Logits makes Next return the scores as they are before the softmax.
	Logits bool

	source []int32
	lent   feed
	caches []*tensors.Tensor
	slots  int
	// ancestry holds each beam's mask, and stepOf the step that filled each slot.
	ancestry [][]bool
	stepOf   []int
	steps    int
}

// Start reads a source, and makes room for slots calls of a beam in all.
func (d *Decoder) Start(source []int32, slots int) (_ *Session, err error) {
	defer catch(&err)
	m := d.model
	s := &Session{Decoder: d, source: source, lent: feed{}, slots: padded(slots)}
	s.ancestry = [][]bool{make([]bool, s.slots)}
	inputs, _ := m.feedIDs([][]int32{source})
	blank := make([]float32, m.decoder.heads*s.slots*d.headWidth)
	for i, t := range d.start.run(inputs, nil) {
		s.lent[memoryInput(sourceAxis, i)] = t
		s.caches = append(s.caches, upload(m.device, blank, 1, m.decoder.heads, s.slots, d.headWidth))
	}
	return s, nil
}

// Next makes beam i the last call's beam parents[i] followed by tokens[i], and
// returns each beam's log-probabilities for the token after. The first call's parents are 0.
func (s *Session) Next(parents []int, tokens []int32) (_ [][]float32, err error) {
	defer catch(&err)
	m, free := s.model, len(s.stepOf)
	ancestry := make([][]bool, len(tokens))
	for beam, parent := range parents {
		ancestry[beam] = slices.Clone(s.ancestry[parent])
		ancestry[beam][free+beam] = true
		s.stepOf = append(s.stepOf, s.steps)
	}
	given := feed{slotInput: upload(m.device, []int32{int32(free)})}
	m.feedSourceMask(given, [][]int32{s.source}, len(tokens))
	m.feedSequence(given, targetAxis, m.lookUp([][]int32{tokens}, len(tokens)), layout{
		batch: 1, length: len(tokens), keys: s.slots,
		position: func(_, _ int) int { return m.targetStart(s.source) + s.steps },
		sees:     func(_, beam, slot int) bool { return ancestry[beam][slot] },
		offset:   func(_, slot int) int { return s.stepOf[min(slot, free)] - s.steps },
	})
	for i, cache := range s.caches {
		given[memoryInput(slotsAxis, i)] = cache
	}
	outputs := s.step.run(given, s.lent)
	s.ancestry, s.caches = ancestry, outputs[:len(s.caches)]
	s.steps++
	wanted, other := outputs[len(s.caches)], outputs[len(s.caches)+1]
	if s.Logits {
		wanted, other = other, wanted
	}
	_ = other.FinalizeAll()
	all := take(wanted)
	return slices.Collect(slices.Chunk(all, len(all)/len(tokens))), nil
}

// Close frees the session's memory on the device.
func (s *Session) Close() {
	for i, cache := range s.caches {
		_ = cache.FinalizeAll()
		_ = s.lent[memoryInput(sourceAxis, i)].FinalizeAll()
	}
}
