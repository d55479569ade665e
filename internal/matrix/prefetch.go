package matrix

import "unsafe"

// Prefetch starts to bring a value into the processor's cache, and does not wait for it.
func Prefetch[T any](value *T) { prefetch(unsafe.Pointer(value), unsafe.Sizeof(*value)) }

// PrefetchString is Prefetch for the start of a text. The processor foresees the rest.
func PrefetchString(text string) {
	const line, most = 64, 512
	prefetch(unsafe.Pointer(unsafe.StringData(text)), uintptr(min(len(text)+line/2, most)))
}
