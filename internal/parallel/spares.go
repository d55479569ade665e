package parallel

import (
	"sync"
	"time"
)

// Spares hands the room that one piece of work grew on to the next. The zero value is ready.
//
// A sync.Pool keeps a part for each processor, so a goroutine that moves finds none and grows
// another. With values of many megabytes that is a tenth of a job's time.
type Spares[T any] struct {
	lock sync.Mutex
	idle []*T
	// forget lets a long-lived process have its memory back once it is idle.
	forget *time.Timer
}

const sparesLast = 2 * time.Second

// Get returns the value that was last put back, or else a new one.
func (s *Spares[T]) Get() *T {
	s.lock.Lock()
	defer s.lock.Unlock()
	last := len(s.idle) - 1
	if last < 0 {
		return new(T)
	}
	value := s.idle[last]
	s.idle[last], s.idle = nil, s.idle[:last]
	return value
}

// Put keeps a value for a short while.
func (s *Spares[T]) Put(value *T) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.idle = append(s.idle, value); s.forget == nil {
		s.forget = time.AfterFunc(sparesLast, s.clear)
	} else {
		s.forget.Reset(sparesLast)
	}
}

func (s *Spares[T]) clear() {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.idle = nil
}
