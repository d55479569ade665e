package point

import "math"

// These round alike on every machine, which math.Exp and math.Log do not. They are right to about one part in a thousand.

func sigmoid(logit float32) float32 { return 1 / (1 + exp(-logit)) }

func exp(x float32) float32 {
	const offset = 127
	power := float32(max(-60, min(60, x))*math.Log2E) + offset
	whole := uint32(power)
	part := power - float32(whole)
	return float32(math.Float32frombits(whole<<23) * (1 + float32(part*(0.6951+float32(part*(0.2276+float32(part*0.0773)))))))
}

func log(x float32) float32 {
	fraction, power := math.Frexp(float64(x))
	z := float32((fraction - 1) / (fraction + 1))
	square := float32(z * z)
	return float32(float32(power)*math.Ln2) + float32(2*z*(1+float32(square*(1.0/3+float32(square/5)))))
}
