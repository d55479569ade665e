package transformer

import "fmt"

// padding is the multiple that lengths are rounded up to. GoMLX keeps a plan
// for each shape that it meets, so they must be few.
const padding = 8

func padded(n int) int { return (n + padding - 1) / padding * padding }

func longest(sequences [][]int32) int {
	n := 0
	for _, ids := range sequences {
		n = max(n, len(ids))
	}
	return n
}

// grid tabulates value over three axes.
func grid[T element](batch, rows, columns int, value func(b, row, column int) T) []T {
	cells := make([]T, 0, batch*rows*columns)
	for b := range batch {
		for row := range rows {
			for column := range columns {
				cells = append(cells, value(b, row, column))
			}
		}
	}
	return cells
}

// lookUp returns the vectors of sequences, each padded with zeros to length.
func (m *Model) lookUp(sequences [][]int32, length int) []float32 {
	vectors := make([]float32, len(sequences)*length*m.Width)
	for i, ids := range sequences {
		for j, id := range ids {
			if int(id) >= m.Vocabulary() {
				panic(fmt.Errorf("the tokenizer does not belong to the model: it gave the id %d, and there are %d", id, m.Vocabulary()))
			}
			copy(vectors[(i*length+j)*m.Width:], m.Vector(id))
		}
	}
	return vectors
}

// A layout says where the tokens of a batch are, and what each may see of its own sequence.
type layout struct {
	batch, length, keys int
	position            func(b, token int) int
	sees                func(b, token, key int) bool
	// offset is how far a key comes after a token.
	offset func(token, key int) int
}

func (m *Model) feedSequence(f feed, sequence string, vectors []float32, l layout) {
	s := m.encoder
	if sequence == targetAxis {
		s = m.decoder
	}
	f[sequence+vectorsInput] = upload(m.device, vectors, l.batch, l.length, m.Width)
	f[sequence+maskInput] = upload(m.device, grid(l.batch, l.length, l.keys, l.sees), l.batch, 1, l.length, l.keys)
	if s.relative == "" {
		positions := grid(l.batch, l.length, 1, func(b, token, _ int) int32 {
			return int32(min(l.position(b, token), m.Positions-1) + s.positionOffset) // only padding lies past the last
		})
		f[sequence+positionsInput] = upload(m.device, positions, l.batch, l.length, 1)
		return
	}
	buckets := grid(1, l.length, l.keys, func(_, token, key int) int32 { return m.bucket(l.offset(token, key), sequence == sourceAxis) })
	f[sequence+bucketsInput] = upload(m.device, buckets, 1, l.length, l.keys, 1)
}

func inOrder(token, key int) int { return key - token }

// feedSources returns the inputs of sources whose vectors are padded to length.
func (m *Model) feedSources(sources [][]int32, vectors []float32, length int) feed {
	f := feed{}
	m.feedSequence(f, sourceAxis, vectors, layout{
		batch: len(sources), length: length, keys: length, offset: inOrder,
		position: func(_, token int) int { return token },
		sees:     func(b, _, key int) bool { return key < len(sources[b]) },
	})
	return f
}

// feedIDs returns the inputs of sources, and the length that they are padded to.
func (m *Model) feedIDs(sources [][]int32) (feed, int) {
	length := padded(longest(sources))
	return m.feedSources(sources, m.lookUp(sources, length), length), length
}

// feedSourceMask lets each of a target's tokens see its source, less the padding.
func (m *Model) feedSourceMask(f feed, sources [][]int32, tokens int) {
	keys := padded(longest(sources))
	mask := grid(len(sources), tokens, keys, func(b, _, key int) bool { return key < len(sources[b]) })
	f[sourceMask] = upload(m.device, mask, len(sources), 1, tokens, keys)
}

// targetStart is the position of a target's first token. UniLM's follows its source.
func (m *Model) targetStart(source []int32) int {
	if m.IsBERT() {
		return len(source)
	}
	return 0
}
