package matrix

//go:noescape
func poolWindows(out *[Filters]float32, items []*Taps)

//go:noescape
func sumVectors(sum *[VectorSize]float32, vectors []*Vector)
