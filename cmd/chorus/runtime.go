package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/model"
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
	// The collector does not count the program's code and tables. With less than leastHeap, it would run all the time.
	const programBytes, leastHeap, bytesPerPiece = 56 << 20, 80 << 20, 2 << 10
	heap := max(opts.Memory-opts.Memory/16-programBytes, leastHeap)
	model.RememberAtMost(int(min(heap/5/bytesPerPiece, math.MaxInt32)))
	if os.Getenv("GOMEMLIMIT") == "" && opts.NeededModels() == (chorus.Needs{}) {
		debug.SetMemoryLimit(int64(heap))
	}
}

// tuneCollector sets, after each collection, how far the heap may grow before
// the next. No fixed GOGC does as well for both a small heap and a large one.
func tuneCollector() {
	if os.Getenv("GOGC") == "" {
		new(collector).tune(0, 0)
	}
}

// A collector counts the costly collections that it has brought forward.
type collector struct{ early int }

func (c *collector) tune(live, scanned uint64) {
	debug.SetGCPercent(c.growthPercent(int64(live>>20), int64(scanned>>20)))
	// The cleanup of an object that nothing holds runs after the next collection.
	runtime.AddCleanup(new(*int), func(sample []metrics.Sample) {
		metrics.Read(sample)
		c.tune(sample[0].Value.Uint64(), sample[1].Value.Uint64())
	}, []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}})
}

// growthPercent holds the heap near its soft ceiling. A collection costs in proportion to the part that is
// scanned for pointers. Where that is large, a few collections see one large group through, and a longer job gets its time back.
func (c *collector) growthPercent(liveMB, scannedMB int64) int {
	// The runtime's least goal is 4 MB at 100%, and scales with the percentage.
	const leastGoalMB, roomMB, ceilingMB, mostEarly = 4, 64, 260, 8
	if 2*liveMB > ceilingMB {
		tightMB := max(ceilingMB-liveMB, liveMB/10)
		if scannedMB > 2*tightMB {
			c.early++
		}
		if scannedMB <= 2*tightMB || c.early <= mostEarly {
			return int(100 * tightMB / liveMB)
		}
	}
	return int(max(100, 100*roomMB/max(liveMB, leastGoalMB)))
}
