package matrix

// A Layer is the map x·Weights + Bias.
type Layer struct {
	Weights Matrix
	Bias    []float32
	// rounded and roundedBack, where set, stand in for Weights and their transpose.
	rounded, roundedBack *Quantized
	back                 Matrix
}

// CutLayer takes a layer's numbers from the front of all, so that a network's parameters are one slice.
func CutLayer(all *[]float32, inputs, outputs int) Layer {
	weights, bias := (*all)[:inputs*outputs], (*all)[inputs*outputs:][:outputs]
	*all = (*all)[(inputs+1)*outputs:]
	return Layer{Weights: Of(weights, outputs), Bias: bias}
}

// Round makes Apply work in integers, if the layer is wide enough to. It is called again when Weights change.
func (l *Layer) Round() {
	if l.Weights.Cols%WideLanes == 0 {
		l.rounded = Quantize(l.Weights)
	}
}

// Transpose readies the layer for Back, which works in integers if rounded is set. It is called again when Weights change.
func (l *Layer) Transpose(rounded bool) {
	if l.back = l.Weights.Transposed(); rounded && l.back.Cols%WideLanes == 0 {
		l.roundedBack = Quantize(l.back)
	}
}

// Apply sets out to the map of x.
func (l *Layer) Apply(out, x Matrix) {
	if l.rounded != nil {
		out.SetProduct(Matrix{l.Bias, out.Rows, out.Cols, 0}, x, l.rounded)
		return
	}
	out.Fill(l.Bias)
	out.AddProduct(x, l.Weights)
}

// AddTo adds x·Weights, with no bias, to out.
func (l *Layer) AddTo(out, x Matrix) { addEither(out, x, l.Weights, l.rounded) }

// Back takes the slope of some function in the layer's output, and adds its slope in the input to dX.
func (l *Layer) Back(dX, dOut Matrix) { addEither(dX, dOut, l.back, l.roundedBack) }

// AddGradient adds to l, which stands for a gradient, the slope in the parameters of a layer that read x.
func (l *Layer) AddGradient(x, dOut Matrix) {
	l.Weights.AddTransposedProduct(x, dOut)
	AddRows(l.Bias, 1, dOut)
}

func addEither(out, x, w Matrix, rounded *Quantized) {
	if rounded != nil {
		out.SetProduct(out, x, rounded)
	} else {
		out.AddProduct(x, w)
	}
}
