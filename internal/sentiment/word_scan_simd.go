//go:build goexperiment.simd && amd64

package sentiment

import (
	"simd/archsimd"
	"slices"
)

// Each routine here is its plain namesake in AVX2. It does the same operations
// in the same order, so it gives the same bits.

// places is how many numbers a register holds.
const places = 8

// scan reads the tokens once for each two registers of lanes.
func (w *weights) scan(table []*features, tokens []int32, p *pass) {
	if !archsimd.X86.AVX2() {
		w.plainScan(table, tokens, p)
		return
	}
	var votes archsimd.Float32x8
	for j := 0; j <= lanes-2*places; j += 2 * places {
		var low, high, pooledLow, pooledHigh archsimd.Float32x8
		decayLow, decayHigh := archsimd.LoadFloat32x8(w.Decay[j:]), archsimd.LoadFloat32x8(w.Decay[j+places:])
		votes = archsimd.Float32x8{}
		for t, token := range tokens {
			f := table[token]
			if t < len(p.before) {
				low.Store(p.before[t][j:])
				high.Store(p.before[t][j+places:])
			}
			pooledLow = pooledLow.Add(archsimd.LoadFloat32x8(f[queryAt+j:]).Mul(low))
			pooledHigh = pooledHigh.Add(archsimd.LoadFloat32x8(f[queryAt+j+places:]).Mul(high))
			low = reluOf(decayLow.Mul(low).Add(archsimd.LoadFloat32x8(f[keyAt+j:])))
			high = reluOf(decayHigh.Mul(high).Add(archsimd.LoadFloat32x8(f[keyAt+j+places:])))
			votes = votes.Add(archsimd.LoadFloat32x8(f[voteAt:]))
		}
		pooledLow.Store(p.pooled[j:])
		pooledHigh.Store(p.pooled[j+places:])
	}
	for j := range lanes {
		votes = votes.Add(archsimd.LoadFloat32x8(w.Read[j][:]).Mul(archsimd.BroadcastFloat32x8(p.pooled[j])))
	}
	archsimd.LoadFloat32x8(w.Bias[:]).Add(archsimd.BroadcastFloat32x8(p.scale).Mul(votes)).Store(p.logits[:])
	archsimd.ClearAVXUpperBits()
}

func (w *weights) unscan(table []*features, tokens []int32, p *pass, dPooled *state, dVotes *logits, slopes []features, dDecay *state) {
	if !archsimd.X86.AVX2() {
		w.plainUnscan(table, tokens, p, dPooled, dVotes, slopes, dDecay)
		return
	}
	for j := 0; j <= lanes-places; j += places {
		var dState archsimd.Float32x8
		pooled, decay, sum := archsimd.LoadFloat32x8(dPooled[j:]), archsimd.LoadFloat32x8(w.Decay[j:]), archsimd.LoadFloat32x8(dDecay[j:])
		for t, token := range slices.Backward(tokens) {
			f, df, before := table[token], &slopes[token], archsimd.LoadFloat32x8(p.before[t][j:])
			archsimd.LoadFloat32x8(df[keyAt+j:]).Add(dState).Store(df[keyAt+j:])
			archsimd.LoadFloat32x8(df[queryAt+j:]).Add(pooled.Mul(before)).Store(df[queryAt+j:])
			sum = sum.Add(dState.Mul(before))
			dState = pooled.Mul(archsimd.LoadFloat32x8(f[queryAt+j:])).Add(decay.Mul(dState)).Masked(before.Greater(archsimd.Float32x8{}))
		}
		sum.Store(dDecay[j:])
	}
	for _, token := range tokens {
		df := slopes[token][voteAt:]
		archsimd.LoadFloat32x8(df).Add(archsimd.LoadFloat32x8(dVotes[:])).Store(df)
	}
	archsimd.ClearAVXUpperBits()
}

func (f *features) add(scale float32, g *features) {
	if !archsimd.X86.AVX2() {
		f.plainAdd(scale, g)
		return
	}
	by := archsimd.BroadcastFloat32x8(scale)
	for i := 0; i <= width-places; i += places {
		archsimd.LoadFloat32x8(f[i:]).Add(by.Mul(archsimd.LoadFloat32x8(g[i:]))).Store(f[i:])
	}
	archsimd.ClearAVXUpperBits()
}

func (f *features) dot(g *features) float32 {
	if !archsimd.X86.AVX2() {
		return f.plainDot(g)
	}
	var sum archsimd.Float32x8
	for i := 0; i <= width-places; i += places {
		sum = sum.Add(archsimd.LoadFloat32x8(f[i:]).Mul(archsimd.LoadFloat32x8(g[i:])))
	}
	var sums [places]float32
	sum.Store(sums[:])
	archsimd.ClearAVXUpperBits()
	return total(&sums)
}

func reluOf(x archsimd.Float32x8) archsimd.Float32x8 {
	return x.ToBits().BitsToInt32().Max(archsimd.Int32x8{}).ToBits().BitsToFloat32()
}
