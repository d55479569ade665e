// Package parallel shares a loop among cores without changing its result.
package parallel

import (
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Chunks calls work on each run of size items in [0, n), on up to workers
// goroutines, and waits for them. The runs do not depend on workers, so sums
// kept by chunk and added in order are the same on any machine.
func Chunks(n, size, workers int, work func(chunk, from, to int)) {
	chunks := Count(n, size)
	var next atomic.Int64
	drain := func() {
		for chunk := int(next.Add(1)) - 1; chunk < chunks; chunk = int(next.Add(1)) - 1 {
			work(chunk, chunk*size, min(n, (chunk+1)*size))
		}
	}
	if min(workers, chunks) <= 1 {
		drain()
		return
	}
	var helpers sync.WaitGroup
	var panicked relay
	for range min(workers, chunks) - 1 {
		helpers.Go(func() { panicked.guard(drain) })
	}
	panicked.guard(drain)
	helpers.Wait()
	panicked.pass()
}

// Start runs work on another goroutine. Any number of others may wait for it, and one must.
func Start(work func() error) (wait func() error) {
	var running sync.WaitGroup
	var panicked relay
	var err error
	running.Go(func() { panicked.guard(func() { err = work() }) })
	return func() error {
		running.Wait()
		panicked.pass()
		return err
	}
}

// A relay carries a worker's panic to the goroutine that started it. There a
// server can recover and fail one request; anywhere else it ends the process.
type relay struct{ first atomic.Pointer[string] }

func (r *relay) guard(work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			r.first.CompareAndSwap(nil, new(fmt.Sprintf("%v\n\n%s", cause, debug.Stack())))
		}
	}()
	work()
}

func (r *relay) pass() {
	if cause := r.first.Load(); cause != nil {
		panic(*cause)
	}
}

// Count returns the number of chunks that Chunks makes.
func Count(n, size int) int { return (n + size - 1) / size }
