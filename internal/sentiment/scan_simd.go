//go:build goexperiment.simd && amd64

package sentiment

import "simd/archsimd"

// scan is plainScan in AVX2, with the state's two halves in registers. It does
// the same operations in the same order, so it gives the same bits.
func (w *weights) scan(table []*features, tokens []int32, p *pass) {
	if !archsimd.X86.AVX2() {
		w.plainScan(table, tokens, p)
		return
	}
	const half = lanes / 2
	var low, high, pooledLow, pooledHigh, votes archsimd.Float32x8
	decayLow, decayHigh := archsimd.LoadFloat32x8(w.Decay[:]), archsimd.LoadFloat32x8(w.Decay[half:])
	for t, token := range tokens {
		f := table[token]
		if t < len(p.before) {
			low.Store(p.before[t][:])
			high.Store(p.before[t][half:])
		}
		pooledLow = pooledLow.Add(archsimd.LoadFloat32x8(f[queryAt:]).Mul(low))
		pooledHigh = pooledHigh.Add(archsimd.LoadFloat32x8(f[queryAt+half:]).Mul(high))
		low = reluOf(decayLow.Mul(low).Add(archsimd.LoadFloat32x8(f[keyAt:])))
		high = reluOf(decayHigh.Mul(high).Add(archsimd.LoadFloat32x8(f[keyAt+half:])))
		votes = votes.Add(archsimd.LoadFloat32x8(f[voteAt:]))
	}
	pooledLow.Store(p.pooled[:])
	pooledHigh.Store(p.pooled[half:])
	for j := range lanes {
		votes = votes.Add(archsimd.LoadFloat32x8(w.Read[j][:]).Mul(archsimd.BroadcastFloat32x8(p.pooled[j])))
	}
	archsimd.LoadFloat32x8(w.Bias[:]).Add(archsimd.BroadcastFloat32x8(p.scale).Mul(votes)).Store(p.logits[:])
	archsimd.ClearAVXUpperBits()
}

func reluOf(x archsimd.Float32x8) archsimd.Float32x8 {
	return x.ToBits().BitsToInt32().Max(archsimd.Int32x8{}).ToBits().BitsToFloat32()
}
