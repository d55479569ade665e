package matrix

func poolWindows(out *[Filters]float32, items []*Taps) {
	if !hasAVX2 {
		plainPoolWindows(out, items)
		return
	}
	var most [Filters]int8
	poolWindowsAVX2(out, &most, &items[0], len(items)-2)
}

func sumVectors(sum *[VectorSize]float32, vectors []*Vector) {
	if !hasAVX2 {
		plainSumVectors(sum, vectors)
		return
	}
	sumVectorsAVX2(sum, &vectors[0], len(vectors))
}

//go:noescape
func poolWindowsAVX2(out *[Filters]float32, most *[Filters]int8, items **Taps, windows int)

//go:noescape
func sumVectorsAVX2(sum *[VectorSize]float32, vectors **Vector, count int)
