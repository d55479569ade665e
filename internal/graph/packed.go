package graph

import "github.com/chorus/chorus/internal/wordbag"

// packed is a bag's matrix of counts C, laid out for many products. A term is
// repeated instead of counted, and each lane's rows are sorted by length, so
// that the processor foresees where every loop ends.
type packed struct {
	sentences []int32 // by row
	blocks    [][]block
	byColumn  lanes
	workers   int
}

// A block is a run of a lane's rows. Block k's are k columns long.
type block struct {
	from, to int
	columns  []int32
}

// pack keeps the terms that have a column. lengths counts their uses by sentence.
func pack(bag *wordbag.Bag, columnOf []int32, width int, lengths []int32, workers int) packed {
	p := packed{sentences: make([]int32, bag.Len()), byColumn: newLanes(bag.Len(), width), workers: workers}
	p.blocks = make([][]block, len(p.byColumn.sums))
	each(bag.Len(), p.byColumn.size, workers, func(lane, from, to int) {
		blocks := emptyBlocks(from, lengths[from:to])
		for sentence := from; sentence < to; sentence++ {
			b := &blocks[lengths[sentence]]
			columns := b.columns
			terms, counts := bag.Row(sentence)
			for k, term := range terms {
				for left := counts[k]; left > 0 && columnOf[term] >= 0; left-- {
					columns = append(columns, columnOf[term])
				}
			}
			p.sentences[b.to], b.to, b.columns = int32(sentence), b.to+1, columns
		}
		p.blocks[lane] = blocks
	})
	return p
}

// emptyBlocks makes room for rows of the given lengths, numbered from first.
func emptyBlocks(first int, lengths []int32) []block {
	longest, size := int32(0), 0
	for _, length := range lengths {
		longest, size = max(longest, length), size+int(length)
	}
	blocks, room := make([]block, longest+1), make([]int32, size)
	for _, length := range lengths {
		blocks[length].to++
	}
	for length, b := range blocks {
		blocks[length] = block{first, first, room[:0]}
		first, room = first+b.to, room[b.to*length:]
	}
	return blocks
}

// gather sets byRow to C·byColumn.
func (p *packed) gather(byRow, byColumn []float64) {
	each(len(p.blocks), 1, p.workers, func(lane, _, _ int) {
		for length, b := range p.blocks[lane] {
			for row := range b.to - b.from {
				byRow[b.from+row] = sumAt(byColumn, b.columns[row*length:][:length])
			}
		}
	})
}

// scatter returns Cᵀ·byRow, which lasts until the next product.
func (p *packed) scatter(byRow []float64) []float64 {
	each(len(p.blocks), 1, p.workers, func(lane, _, _ int) {
		sums := p.byColumn.sums[lane]
		clear(sums)
		for length, b := range p.blocks[lane] {
			for row, x := range byRow[b.from:b.to] {
				addAt(sums, b.columns[row*length:][:length], x)
			}
		}
	})
	return p.byColumn.merge()
}

// gatherAndScatter returns Cᵀ·diag(weights)·C·byColumn in one pass over C.
func (p *packed) gatherAndScatter(weights, byColumn []float64) []float64 {
	each(len(p.blocks), 1, p.workers, func(lane, _, _ int) {
		sums := p.byColumn.sums[lane]
		clear(sums)
		for length, b := range p.blocks[lane] {
			for row, weight := range weights[b.from:b.to] {
				columns := b.columns[row*length:][:length]
				addAt(sums, columns, weight*sumAt(byColumn, columns))
			}
		}
	})
	return p.byColumn.merge()
}

func sumAt(values []float64, places []int32) (sum float64) {
	for _, place := range places {
		sum += values[place]
	}
	return sum
}

func addAt(values []float64, places []int32, x float64) {
	for _, place := range places {
		values[place] += x
	}
}
