package parallel

import (
	"slices"
	"sync"
	"weak"
)

// Spares hands the room that one piece of work grew on to the next, unless the collector takes it first. The zero value is ready.
//
// A sync.Pool keeps a part for each processor, so a goroutine that moves finds none and grows
// another. With values of many megabytes that is a tenth of a job's time.
type Spares[T any] struct {
	lock sync.Mutex
	idle []weak.Pointer[T]
}

// Get returns the value that was last put back, or else a new one.
func (s *Spares[T]) Get() *T {
	s.lock.Lock()
	defer s.lock.Unlock()
	for last, spare := range slices.Backward(s.idle) {
		value := spare.Value()
		if s.idle = s.idle[:last]; value != nil {
			return value
		}
	}
	return new(T)
}

// Put offers a value to the next Get.
func (s *Spares[T]) Put(value *T) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.idle = append(s.idle, weak.Make(value))
}
