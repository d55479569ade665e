package neural

import (
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// checkMemory refuses a job that cannot fit, since running out of memory kills a process without a word.
func checkMemory(needed float64) error {
	const megabyte = 1e6
	if available := availableMemory(); needed > available {
		return fmt.Errorf("it needs about %.0f MB of memory, and %.0f MB may be used; free some, raise any limit on it, or choose a smaller model",
			needed/megabyte, available/megabyte)
	}
	return nil
}

// availableMemory is the least of Go's memory limit and, on Linux, the container's limit and what is free.
func availableMemory() float64 {
	available := float64(debug.SetMemoryLimit(-1))
	if limit, err := memlimit.FromCgroup(); err == nil {
		available = min(available, float64(limit))
	}
	content, _ := os.ReadFile("/proc/meminfo")
	_, after, _ := strings.Cut(string(content), "MemAvailable:")
	var kilobytes float64
	if _, err := fmt.Sscan(after, &kilobytes); err == nil {
		available = min(available, 1024*kilobytes)
	}
	return available
}
