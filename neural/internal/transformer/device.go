package transformer

import (
	"fmt"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/gobackend"
)

// A Device is where programs run.
type Device = compute.Backend

// OpenDevice returns "cpu" or "cuda". On the CPU one run of a program keeps up
// to threads cores busy; with one thread it adds its sums in a fixed order.
func OpenDevice(name string, threads int) (Device, error) {
	switch name {
	case "", "cpu":
		// The probe of memory bandwidth would allocate up to 512 MiB, and the
		// arena for activations grows by tens of megabytes with each step of training.
		return gobackend.New(fmt.Sprintf("intra_call_parallelism=%d,ops_sequential,no_probe,activation_arena=false", threads))
	case "cuda":
		return openCUDA()
	}
	return nil, fmt.Errorf("unknown device %q; choose cpu or cuda", name)
}
