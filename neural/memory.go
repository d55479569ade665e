package neural

import (
	"fmt"
	"runtime/debug"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// checkMemory refuses a job that cannot fit, since running out of memory kills a process without a word.
func checkMemory(needed float64) error {
	available := float64(debug.SetMemoryLimit(-1))
	for _, find := range []memlimit.Provider{memlimit.FromCgroup, memlimit.FromSystem} {
		if limit, err := find(); err == nil {
			available = min(available, float64(limit))
		}
	}
	if needed > available {
		return fmt.Errorf("it needs about %.0f MB of memory, and %.0f MB may be used; raise any limit on it, or choose a smaller model", needed/1e6, available/1e6)
	}
	return nil
}
