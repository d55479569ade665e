package lang

import "sync"

// Lazy returns build, remembering what it gives for each language.
func Lazy[T any](build func(Code) T) func(Code) T {
	var built sync.Map
	return func(language Code) T {
		value, found := built.Load(language)
		if !found {
			value, _ = built.LoadOrStore(language, build(language))
		}
		return value.(T)
	}
}

// Classes returns a function that gives the words of some lists in a language.
// Each word has the bits of all the lists that hold it.
func Classes[Bits ~uint8 | ~uint16](subject string, lists map[string]Bits) func(Code) map[string]Bits {
	return Lazy(func(language Code) map[string]Bits {
		classes := map[string]Bits{}
		for name, bits := range lists {
			for word := range (List{subject, name}).Words(language) {
				classes[word] |= bits
			}
		}
		return classes
	})
}
