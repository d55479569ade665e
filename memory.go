package chorus

import (
	"fmt"

	"github.com/docker/go-units"

	"github.com/chorus/chorus/internal/record"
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
func DefaultMemory() Bytes { return max(leastMemory, Bytes(record.MachineMemory()/2)) }
