//go:build !(goexperiment.simd && amd64)

package sentiment

func (w *weights) scan(table []*features, tokens []int32, p *pass) { w.plainScan(table, tokens, p) }

func (w *weights) unscan(table []*features, tokens []int32, p *pass, dPooled *state, dVotes *logits, slopes []features, dDecay *state) {
	w.plainUnscan(table, tokens, p, dPooled, dVotes, slopes, dDecay)
}

func (f *features) add(scale float32, g *features) { f.plainAdd(scale, g) }

func (f *features) dot(g *features) float32 { return f.plainDot(g) }
