package chorus

import (
	"fmt"
	"math"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/docker/go-units"
)

// Bytes is an amount of memory. It is written "512MB" or "4GB", in powers of 1024.
type Bytes int64

// leastMemory holds the program, its tables and the overall sample.
const leastMemory Bytes = 64 << 20

// String writes the amount in whole megabytes, as "512MB".
func (b Bytes) String() string { return fmt.Sprintf("%dMB", b>>20) }

// UnmarshalText reads "512MB", "512m" or "1.5GiB".
func (b *Bytes) UnmarshalText(text []byte) error {
	size, err := units.RAMInBytes(string(text))
	if err != nil {
		return fmt.Errorf("%q is not a size such as 512MB or 4GB", text)
	}
	*b = Bytes(size)
	return nil
}

// DefaultMemory returns what Options.Memory is unless set: half of the
// machine's memory, or of its container's if that is less.
func DefaultMemory() Bytes { return defaultMemory() }

var defaultMemory = sync.OnceValue(func() Bytes {
	total, err := memlimit.FromSystem()
	if err != nil {
		total = 2 << 30
	}
	if limit, err := memlimit.FromCgroup(); err == nil {
		total = min(total, limit)
	}
	return max(leastMemory, Bytes(min(total/2, math.MaxInt)))
})

// A budget shares Options.Memory among a run's stages, in the bytes that
// record.weight counts.
type budget struct {
	// held is how much input stays in memory before all of it goes to disk.
	held int
	// sorted is the buffer of a sort on disk.
	sorted int
	// ranked is how much is worked on at once, in one group or in many. The
	// costliest methods take five times as much. It decides which groups are
	// sampled, so it must not depend on the number of workers.
	ranked int
	// words is how many words are remembered between groups.
	words int
}

func budgetOf(memory Bytes) budget {
	// A larger buffer sorts no faster, and a corpus counts its bytes in 31 bits.
	const mostSorted, mostRanked, bytesPerWord = 256 << 20, 1 << 30, 300
	all := int(min(memory, math.MaxInt))
	return budget{held: all / 4, sorted: min(all/8, mostSorted), ranked: min(all/10, mostRanked), words: all / 4 / bytesPerWord}
}

// weight is about the memory that a record takes. It leaves out the Source,
// which must not change a result.
func (r record) weight() int {
	const overhead = 200
	return len(r.Text) + overhead
}

// unweighed is the memory that weight leaves out.
func (r record) unweighed() int {
	const stringHeader = 16
	size := len(r.Group) + len(r.ID) + len(r.Author)
	for _, value := range r.Private {
		size += stringHeader + len(value)
	}
	return size
}

func weightOf(records []record) (weight int) {
	for _, r := range records {
		weight += r.weight()
	}
	return weight
}
