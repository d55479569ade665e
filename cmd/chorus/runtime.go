package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/chorus/chorus"
)

// release is set by the linker in a packaged build.
var release string

func version() string {
	name := "development build"
	if info, found := debug.ReadBuildInfo(); release != "" {
		name = release
	} else if found && info.Main.Version != "(devel)" && info.Main.Version != "" {
		name = info.Main.Version
	}
	return "chorus " + name + " (" + runtime.Version() + " " + runtime.GOOS + "/" + runtime.GOARCH + ")"
}

// limitThreads makes --workers hold for reading and writing too.
func limitThreads(workers int) {
	if workers > 0 {
		runtime.GOMAXPROCS(workers)
	}
}

// limitMemory makes the collector keep the whole process under --memory. A
// neural model may alone pass that, and collecting would then never stop.
func limitMemory(opts *chorus.Options) {
	// The collector does not count the program's code and tables.
	const programBytes = 24 << 20
	if os.Getenv("GOMEMLIMIT") == "" && opts.NeededModels() == (chorus.Needs{}) {
		debug.SetMemoryLimit(int64(opts.Memory - opts.Memory/16 - programBytes))
	}
}

// tuneCollector puts off the first collection until the heap holds 64 MB, so
// that a small run has none, and leaves later ones as they were.
func tuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const firstHeapMB, defaultHeapMB = 64, 4
	usual := debug.SetGCPercent(100 * firstHeapMB / defaultHeapMB)
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
