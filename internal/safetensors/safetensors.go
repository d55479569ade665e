// Package safetensors reads and writes floating-point tensors, through nlpodyssey/safetensors.
//
// That library reads only a file that is whole in memory, which would add a model's
// size to its peak. So it parses the header here, and each tensor is read when asked for.
package safetensors

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"unsafe"

	"github.com/gomlx/compute/dtypes/bfloat16"
	"github.com/gomlx/compute/dtypes/float16"
	format "github.com/nlpodyssey/safetensors"

	"github.com/chorus/chorus/internal/atomicfile"
)

const lengthBytes, maxHeader = 8, 100 << 20

// A Tensor is an array in row-major order.
type Tensor struct {
	Shape []int
	Data  []float32
}

// A File reads tensors when they are asked for. It is safe for concurrent use.
type File struct {
	// Metadata is the header's free-form text.
	Metadata map[string]string

	file    *os.File
	start   int64
	entries map[string]*format.TensorInfo
}

// Open reads and checks a file's header. Tensors that are not floating-point are left out.
func Open(path string) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	f := &File{file: file}
	if err := f.readHeader(); err != nil {
		return nil, errors.Join(fmt.Errorf("%s is cut short or is not a safetensors file (%w); delete it and fetch or train it again", path, err), file.Close())
	}
	return f, nil
}

func (f *File) readHeader() error {
	var length int64
	var header format.Metadata
	info, err := f.file.Stat()
	if err := errors.Join(err, binary.Read(f.file, binary.LittleEndian, &length)); err != nil {
		return err
	}
	if err := json.NewDecoder(io.LimitReader(f.file, min(length, maxHeader))).Decode(&header); err != nil {
		return err
	}
	f.Metadata, f.start, f.entries = header.Metadata(), lengthBytes+length, header.Tensors()
	maps.DeleteFunc(f.entries, func(_ string, e *format.TensorInfo) bool {
		return e.DType != format.F32 && e.DType != format.F16 && e.DType != format.BF16
	})
	for _, name := range f.Names() {
		e := f.entries[name]
		size, from, to := float64(e.DType.Size()), float64(e.DataOffsets[0]), float64(e.DataOffsets[1]) // floats cannot wrap around
		for _, n := range e.Shape {
			size *= float64(n)
		}
		if size == 0 || size != to-from || float64(f.start)+to > float64(info.Size()) {
			return fmt.Errorf("the data of %q is missing", name)
		}
	}
	return nil
}

// Close releases the file.
func (f *File) Close() error { return f.file.Close() }

// Names lists the tensors in byte order.
func (f *File) Names() []string { return slices.Sorted(maps.Keys(f.entries)) }

// Shape returns the dimensions of one of [File.Names].
func (f *File) Shape(name string) []int { return convert[int](f.entries[name].Shape) }

// Read returns a tensor, widened to float32.
func (f *File) Read(name string) (Tensor, error) {
	e, ok := f.entries[name]
	if !ok {
		return Tensor{}, fmt.Errorf("%s has no tensor %q", f.file.Name(), name)
	}
	data, at := make([]float32, (e.DataOffsets[1]-e.DataOffsets[0])/e.DType.Size()), f.start+int64(e.DataOffsets[0])
	if e.DType == format.F32 {
		_, err := f.file.ReadAt(bytesOf(data), at)
		return Tensor{f.Shape(name), data}, err
	}
	halves := make([]uint16, len(data))
	_, err := f.file.ReadAt(bytesOf(halves), at)
	for i, half := range halves {
		if e.DType == format.F16 {
			data[i] = float16.Float16(half).Float32()
		} else {
			data[i] = bfloat16.BFloat16(half).Float32()
		}
	}
	return Tensor{f.Shape(name), data}, err
}

// Save replaces a file all at once, or not at all. Equal inputs give equal bytes.
func Save(path string, tensors map[string]Tensor, metadata map[string]string) (err error) {
	views := map[string]format.TensorView{}
	for name, t := range tensors {
		if views[name], err = format.NewTensorView(format.F32, convert[uint64](t.Shape), bytesOf(t.Data)); err != nil {
			return err
		}
	}
	return atomicfile.Write(path, func(w io.Writer) error { return format.SerializeToWriter(views, metadata, w) })
}

func convert[To, From int | uint64](shape []From) (converted []To) {
	for _, n := range shape {
		converted = append(converted, To(n))
	}
	return converted
}

// bytesOf views numbers as they are stored: the format is little-endian, as amd64 and arm64 are.
func bytesOf[T float32 | uint16](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(T(0))))
}
