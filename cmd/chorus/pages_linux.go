package main

import (
	"runtime"
	"runtime/debug"
	"sync"

	"golang.org/x/sys/unix"
)

// askForHugePages has the start of the heap mapped 2 MB at a time, on the many
// systems that do so only when asked. In small pages, the faults are a seventh
// of a job of 5,000 reviews. Go has no setting for it, so the advice is given
// for a block that is never touched, and which the heap then takes back.
var askForHugePages = sync.OnceFunc(func() {
	const size = 64 << 20
	percent := debug.SetGCPercent(-1)
	_ = unix.Madvise(make([]byte, size), unix.MADV_HUGEPAGE) // only advice
	debug.SetGCPercent(percent)
	runtime.GC()
})
