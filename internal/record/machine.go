package record

import (
	"math"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// MachineMemory returns the bytes of the machine's memory, or of its container's if that is less.
var MachineMemory = sync.OnceValue(func() uint64 {
	total, err := memlimit.FromSystem()
	if err != nil {
		total = 2 << 30
	}
	if limit, err := memlimit.FromCgroup(); err == nil {
		total = min(total, limit)
	}
	return min(total, 2*math.MaxInt)
})
