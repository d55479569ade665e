package matrix

import "unsafe"

// Prefetch starts to bring a value into the processor's cache, and does not wait for it.
func Prefetch[T any](value *T) { prefetch(unsafe.Pointer(value), unsafe.Sizeof(*value)) }

// Zeros is make for a slice that is read before it is written. Such a new page
// faults twice, and the second fault interrupts the other cores, at ten times the cost.
func Zeros[T any](length int) []T {
	zeros := make([]T, length)
	clear(zeros)
	return zeros
}

// PrefetchString is Prefetch for the start of a text. The processor foresees the rest.
func PrefetchString(text string) {
	const line, most = 64, 512
	prefetch(unsafe.Pointer(unsafe.StringData(text)), uintptr(min(len(text)+line/2, most)))
}
