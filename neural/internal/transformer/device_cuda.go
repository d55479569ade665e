//go:build cuda

package transformer

import (
	"fmt"

	cudabackend "github.com/gomlx/compute-cuda"
)

func openCUDA() (Device, error) {
	device, err := cudabackend.New("")
	if err != nil {
		return nil, fmt.Errorf("no NVIDIA GPU can be used, so choose the device cpu: %w", err)
	}
	return device, nil
}
