package main

import (
	"runtime/debug"

	"golang.org/x/sys/unix"
)

// useHugePages asks for huge pages under the next bytes of the heap. Many systems give them only on
// request, which Go does not make, and faults on small pages are a sixth of a job's time.
// The block is never touched, and the heap grows into it once it is freed.
func useHugePages(bytes int) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	_ = unix.Madvise(make([]byte, bytes), unix.MADV_HUGEPAGE) // only advice
	debug.FreeOSMemory()
}
