// Package table is a read-only hash table that is searched where it lies, so an
// embedded one costs nothing at start-up and touches two pages a lookup.
//
// The layout, little-endian, is a uint32 count of buckets, a uint32 offset for
// each bucket and for the end, and the records. A record is a byte for the
// key's length, a byte for the value's, the key and the value.
package table

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"
)

// A Table is the bytes that Build returned.
type Table string

const recordsPerBucket = 3

// Build lays out a table. Keys and values hold at most 255 bytes each.
func Build(records map[string]string) (Table, error) {
	buckets := make([][]byte, len(records)/recordsPerBucket+1)
	for _, key := range slices.Sorted(maps.Keys(records)) {
		value := records[key]
		if max(len(key), len(value)) > math.MaxUint8 {
			return "", fmt.Errorf("the record for %q is too long", key)
		}
		bucket := &buckets[bucketOf(key, "", uint32(len(buckets)))]
		*bucket = append(append(*bucket, byte(len(key)), byte(len(value))), key+value...)
	}
	index := binary.LittleEndian.AppendUint32(nil, uint32(len(buckets)))
	offset := 4 * (len(buckets) + 2)
	for _, bucket := range append(buckets, nil) {
		index = binary.LittleEndian.AppendUint32(index, uint32(offset))
		offset += len(bucket)
	}
	return Table(append(index, slices.Concat(buckets...)...)), nil
}

// Find looks up head+tail without joining them. The key and value that it
// returns are parts of the table, and are empty if there is no such record.
func (t Table) Find(head, tail string) (key, value string) {
	bucket := 4 + 4*bucketOf(head, tail, t.uint32At(0))
	for rest := string(t[t.uint32At(bucket):t.uint32At(bucket+4)]); rest != ""; {
		keyEnd := 2 + int(rest[0])
		end := keyEnd + int(rest[1])
		key = rest[2:keyEnd]
		if len(key) == len(head)+len(tail) && key[:len(head)] == head && key[len(head):] == tail {
			return key, rest[keyEnd:end]
		}
		rest = rest[end:]
	}
	return "", ""
}

func (t Table) uint32At(offset uint32) uint32 {
	return binary.LittleEndian.Uint32([]byte(t[offset : offset+4]))
}

// bucketOf is FNV-1a, which unlike hash/maphash is the same in every process.
func bucketOf(head, tail string, buckets uint32) uint32 {
	hash := uint32(2166136261)
	for _, part := range [...]string{head, tail} {
		for i := range len(part) {
			hash = (hash ^ uint32(part[i])) * 16777619
		}
	}
	return hash % buckets
}
