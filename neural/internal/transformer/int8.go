package transformer

import (
	"encoding/binary"
	"math"
	"runtime"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/dtypes/float16"
	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/ml/layers/activation"
	"github.com/gomlx/gomlx/ml/nn"

	"github.com/chorus/chorus/internal/parallel"
)

// Matrices are rounded to GGML's Q8_0: each block of weights is a float16 scale
// and a byte for each. Inputs are rounded in the same blocks, so T5's few huge
// activations do not flatten the rest of their row.
const (
	blockSize  = 32
	blockBytes = 2 + blockSize
)

func (b *builder) affineInt8(matrix string, bias, x *graph.Node, act activation.Type) *graph.Node {
	t := b.read(matrix)
	rounded := constant(b, quantize(t.Data), t.Shape[0], t.Shape[1]/blockSize*blockBytes)
	return nn.QuantizedDense(x, rounded, bias, graph.QuantizedDenseConfig{
		WeightQuantization: &graph.Quantization{Scheme: compute.QuantGGML, GGMLType: compute.GGMLQ8_0},
		WeightLayout:       compute.DenseLayoutOutputsInput,
		QuantizedMatmul:    true,
	}, act)
}

func quantize(weights []float32) []uint8 {
	const signBit, blocksPerChunk = 1 << 31, 4096
	blocks := len(weights) / blockSize
	out := make([]uint8, blocks*blockBytes)
	parallel.Chunks(blocks, blocksPerChunk, runtime.GOMAXPROCS(0), func(_, from, to int) {
		for i := from; i < to; i++ {
			block, packed := (*[blockSize]float32)(weights[i*blockSize:]), (*[blockBytes]uint8)(out[i*blockBytes:])
			var largest uint32 // magnitudes are ordered as their bits are
			for _, w := range block {
				largest = max(largest, math.Float32bits(w)&^signBit)
			}
			if largest == 0 {
				continue
			}
			scale := math.Float32frombits(largest) / math.MaxInt8
			binary.LittleEndian.PutUint16(packed[:], uint16(float16.FromFloat32(scale)))
			inverse := 1 / scale
			for j, w := range block {
				// Shifted to be positive, so that cutting the fraction rounds to the nearest.
				packed[2+j] = uint8(int32(w*inverse+128.5) - 128)
			}
		}
	})
	return out
}
