package safetensors

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

func openBytes(t *testing.T, content []byte) (*File, error) {
	path := filepath.Join(t.TempDir(), "model.safetensors")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	f, err := Open(path)
	if err == nil {
		t.Cleanup(func() { _ = f.Close() })
	}
	return f, err
}

func withHeader(header string, data ...byte) []byte {
	return append(append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header...), data...)
}

func TestReadWidensHalfPrecisionAndSkipsIntegers(t *testing.T) {
	f, err := openBytes(t, withHeader(`{"half":{"dtype":"F16","shape":[2],"data_offsets":[0,4]},
		"brain":{"dtype":"BF16","shape":[2],"data_offsets":[4,8]}, "ids":{"dtype":"U8","shape":[1],"data_offsets":[8,9]}}`,
		0x00, 0x3C, 0x00, 0xC0, 0x80, 0x3F, 0x00, 0xC0, 7))
	if err != nil || len(f.Names()) != 2 {
		t.Fatal(f, err)
	}
	for _, name := range f.Names() {
		if got, err := f.Read(name); err != nil || !reflect.DeepEqual(got, Tensor{[]int{2}, []float32{1, -2}}) {
			t.Errorf("%s is %v, %v", name, got, err)
		}
	}
}

func TestASavedFileIsReadWholeOrRefused(t *testing.T) {
	path, want := filepath.Join(t.TempDir(), "saved"), Tensor{[]int{2, 2}, []float32{1, 2, 3, -4.5}}
	if err := Save(path, map[string]Tensor{"a": want, "b": want}, map[string]string{"note": "kept"}); err != nil {
		t.Fatal(err)
	}
	content, _ := os.ReadFile(path)
	f, err := openBytes(t, content)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := f.Read("b"); err != nil || !reflect.DeepEqual(got, want) || f.Metadata["note"] != "kept" {
		t.Errorf("got %v, %v, %v", got, f.Metadata, err)
	}
	for length := 0; length < len(content); length += 5 {
		if _, err := openBytes(t, content[:length]); err == nil {
			t.Errorf("a file cut to %d of %d bytes was accepted", length, len(content))
		}
	}
	if _, err := openBytes(t, withHeader(`{"a":{"dtype":"F32","shape":[4294967296,4294967296],"data_offsets":[0,0]}}`)); err == nil {
		t.Error("a shape that is larger than its data was accepted")
	}
}
