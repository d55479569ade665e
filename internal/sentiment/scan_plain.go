//go:build !(goexperiment.simd && amd64)

package sentiment

func (w *weights) scan(table []*features, tokens []int32, p *pass) { w.plainScan(table, tokens, p) }
