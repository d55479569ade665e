// Package parallel shares a loop among cores without changing its result.
package parallel

import (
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
	var helpers sync.WaitGroup
	for range min(workers, chunks) - 1 {
		helpers.Go(drain)
	}
	drain()
	helpers.Wait()
}

// Count returns the number of chunks that Chunks makes.
func Count(n, size int) int { return (n + size - 1) / size }
