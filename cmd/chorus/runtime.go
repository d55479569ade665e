package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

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

// tuneCollector sets, after each collection, how far the heap may grow before
// the next. Go's rule of doubling collects a small run dozens of times, and
// doubles the memory of a middling one, whose text is cheap to collect.
func tuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	var tune func(live uint64)
	tune = func(live uint64) {
		debug.SetGCPercent(growthPercent(live))
		// The cleanup of an object that nothing holds runs after the next collection.
		runtime.AddCleanup(new(*int), func(sample []metrics.Sample) {
			metrics.Read(sample)
			tune(sample[0].Value.Uint64())
		}, []metrics.Sample{{Name: "/gc/heap/live:bytes"}})
	}
	tune(0)
}

// growthPercent trades memory for time, but for a heap near the half gigabyte
// that a million sentences must fit in.
func growthPercent(live uint64) int {
	const megabyte = 1 << 20
	switch {
	case live < 64*megabyte:
		// The runtime's least goal is 4 MB at 100%, and scales with the percentage.
		return int(100 * 64 * megabyte / max(live, 4*megabyte))
	case live < 200*megabyte:
		return 100
	case live < 512*megabyte:
		return 10
	}
	return 50
}
