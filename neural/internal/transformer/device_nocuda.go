//go:build !cuda

package transformer

import "errors"

// openCUDA is left out by default: the CUDA backend makes the binary link
// dynamically, and adds about 4 ms to the start of every command.
func openCUDA() (Device, error) {
	return nil, errors.New("this build cannot use a GPU; choose the device cpu, or on a machine with an NVIDIA GPU build with GOFLAGS=-tags=cuda")
}
