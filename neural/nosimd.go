//go:build !goexperiment.simd

package neural

// Accelerated reports whether the program was built with GOEXPERIMENT=simd.
// Without it, models run about twenty times slower on a CPU.
const Accelerated = false
