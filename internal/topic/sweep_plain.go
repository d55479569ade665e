//go:build !(goexperiment.simd && amd64)

package topic

func (s *sampler) sweep() { s.plainSweep() }
