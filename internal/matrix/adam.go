package matrix

import "math"

// Adam is the update of Kingma and Ba (2015), with the weight decay of Loshchilov and Hutter (2019).
type Adam struct {
	Decay float32
	// Damping adds to epsilon, so that slopes well under it move a parameter little.
	Damping        float32
	mean, variance []float32
	steps          int
}

// Step moves parameters against gradient, which it clears.
func (a *Adam) Step(parameters, gradient []float32, rate float32) {
	const beta1, beta2, epsilon = 0.9, 0.99, 1e-6
	if a.steps++; a.steps == 1 {
		a.mean, a.variance = make([]float32, len(parameters)), make([]float32, len(parameters))
	}
	kept := 1 - rate*a.Decay
	rate *= float32(math.Sqrt(1-math.Pow(beta2, float64(a.steps))) / (1 - math.Pow(beta1, float64(a.steps))))
	for i, g := range gradient {
		g += 1e-12 // so that the moments of an idle parameter never become subnormal, which is slow
		a.mean[i] = beta1*a.mean[i] + (1-beta1)*g
		a.variance[i] = beta2*a.variance[i] + (1-beta2)*g*g
		parameters[i] = kept*parameters[i] - rate*a.mean[i]/(float32(math.Sqrt(float64(a.variance[i])))+epsilon+a.Damping)
	}
	clear(gradient)
}
