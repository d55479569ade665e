// Package safetensors reads and writes floating-point tensors in the
// safetensors format: the length of a JSON header, the header, then the data.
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
	"strings"
	"unsafe"

	"github.com/gomlx/compute/dtypes/bfloat16"
	"github.com/gomlx/compute/dtypes/float16"

	"github.com/chorus/chorus/internal/atomicfile"
)

const (
	metadataKey  = "__metadata__"
	lengthBytes  = 8
	maxHeader    = 100 << 20
	float32Bytes = 4
)

// A Tensor is an array in row-major order.
type Tensor struct {
	Shape []int
	Data  []float32
}

type entry struct {
	DType   string   `json:"dtype"`
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

// elementBytes is 0 for a type that is not read.
func (e entry) elementBytes() int64 {
	switch e.DType {
	case "F32":
		return float32Bytes
	case "F16", "BF16":
		return 2
	}
	return 0
}

func (e entry) fitsIn(dataBytes int64) bool {
	size := float64(e.elementBytes()) // a product of floats cannot wrap around
	for _, n := range e.Shape {
		size *= float64(max(n, 0))
	}
	return e.Offsets[0] >= 0 && e.Offsets[1] <= dataBytes && size > 0 && size == float64(e.Offsets[1]-e.Offsets[0])
}

// A File reads tensors when they are asked for. It is safe for concurrent use.
type File struct {
	// Metadata is the header's free-form text.
	Metadata map[string]string

	file    *os.File
	start   int64
	entries map[string]entry
}

// Open reads and checks a file's header. Tensors that are not floating-point are left out.
func Open(path string) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	f := &File{file: file, entries: map[string]entry{}}
	if err := f.readHeader(); err != nil {
		return nil, errors.Join(fmt.Errorf("%s is cut short or is not a safetensors file (%w); delete it and fetch or train it again", path, err), file.Close())
	}
	return f, nil
}

func (f *File) readHeader() error {
	info, err := f.file.Stat()
	if err != nil {
		return err
	}
	var length int64
	if err := binary.Read(f.file, binary.LittleEndian, &length); err != nil {
		return err
	}
	if length < 0 || length > min(maxHeader, info.Size()-lengthBytes) {
		return errors.New("bad header length")
	}
	f.start = lengthBytes + length
	var header map[string]json.RawMessage
	if err := json.NewDecoder(io.LimitReader(f.file, length)).Decode(&header); err != nil {
		return err
	}
	if metadata, ok := header[metadataKey]; ok {
		delete(header, metadataKey)
		if err := json.Unmarshal(metadata, &f.Metadata); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(header)) {
		var e entry
		if err := json.Unmarshal(header[name], &e); err != nil {
			return err
		}
		if e.elementBytes() == 0 {
			continue
		}
		if !e.fitsIn(info.Size() - f.start) {
			return fmt.Errorf("the data of %q is missing", name)
		}
		f.entries[name] = e
	}
	return nil
}

// Close releases the file.
func (f *File) Close() error { return f.file.Close() }

// Names lists the tensors in byte order.
func (f *File) Names() []string { return slices.Sorted(maps.Keys(f.entries)) }

// Shape returns a tensor's dimensions.
func (f *File) Shape(name string) []int { return f.entries[name].Shape }

// Read returns a tensor, widened to float32.
func (f *File) Read(name string) (Tensor, error) {
	e, ok := f.entries[name]
	if !ok {
		return Tensor{}, fmt.Errorf("%s has no tensor %q", f.file.Name(), name)
	}
	data := make([]float32, (e.Offsets[1]-e.Offsets[0])/e.elementBytes())
	if e.DType == "F32" {
		_, err := f.file.ReadAt(bytesOf(data), f.start+e.Offsets[0])
		return Tensor{e.Shape, data}, err
	}
	halves := make([]uint16, len(data))
	_, err := f.file.ReadAt(bytesOf(halves), f.start+e.Offsets[0])
	for i, half := range halves {
		if e.DType == "F16" {
			data[i] = float16.Float16(half).Float32()
		} else {
			data[i] = bfloat16.BFloat16(half).Float32()
		}
	}
	return Tensor{e.Shape, data}, err
}

// Save replaces a file all at once, or not at all. Equal inputs give equal bytes.
func Save(path string, tensors map[string]Tensor, metadata map[string]string) error {
	return atomicfile.Write(path, func(w io.Writer) error { return write(w, tensors, metadata) })
}

func write(w io.Writer, tensors map[string]Tensor, metadata map[string]string) error {
	names := slices.Sorted(maps.Keys(tensors))
	header := map[string]any{metadataKey: metadata}
	var offset int64
	for _, name := range names {
		end := offset + int64(len(tensors[name].Data))*float32Bytes
		header[name], offset = entry{"F32", tensors[name].Shape, [2]int64{offset, end}}, end
	}
	encoded, err := json.Marshal(header)
	if err != nil {
		return err
	}
	encoded = append(encoded, strings.Repeat(" ", -len(encoded)&7)...) // aligns the data
	if _, err := w.Write(append(binary.LittleEndian.AppendUint64(nil, uint64(len(encoded))), encoded...)); err != nil {
		return err
	}
	for _, name := range names {
		if _, err := w.Write(bytesOf(tensors[name].Data)); err != nil {
			return err
		}
	}
	return nil
}

// bytesOf views numbers as they are stored: the format is little-endian, as amd64 and arm64 are.
func bytesOf[T float32 | uint16](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(T(0))))
}
