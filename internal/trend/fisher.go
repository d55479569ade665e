package trend

import "strconv"

// fisher returns the two-sided p-value of Fisher's exact test: with both
// margins fixed, the chance of a table no more likely than the one seen.
// It walks the hypergeometric distribution outward from its mode, by the ratio
// of neighbouring terms, until they vanish.
func fisher(a, b Share) float64 {
	const (
		vanishing = 1e-300
		tie       = 1 + 1e-7
	)
	hits := a.Documents + b.Documents
	// ratio is P(k+1) / P(k), where k of the hits fall in a.
	ratio := func(k int) float64 {
		return float64(hits-k) * float64(a.Of-k) / (float64(k+1) * float64(b.Of-hits+k+1))
	}
	walk := func(visit func(k int, weight float64)) {
		mode := (hits + 1) * (a.Of + 1) / (a.Of + b.Of + 2)
		for k, weight := mode, 1.0; weight > vanishing; k, weight = k+1, weight*ratio(k) {
			visit(k, weight)
		}
		for k, weight := mode-1, 1/ratio(mode-1); weight > vanishing; k, weight = k-1, weight/ratio(k-1) {
			visit(k, weight)
		}
	}
	var seen, all, tail float64
	walk(func(k int, weight float64) {
		if all += weight; k == a.Documents {
			seen = weight
		}
	})
	walk(func(_ int, weight float64) {
		if weight <= seen*tie {
			tail += weight
		}
	})
	return tail / all
}

// TwoDigits keeps what a p-value means, and drops the digits that can differ between processors.
func TwoDigits(p float64) float64 {
	p, _ = strconv.ParseFloat(strconv.FormatFloat(p, 'g', 2, 64), 64)
	return p
}
