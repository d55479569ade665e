package chorus

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"
	"time"
)

// appendRecord encodes a record for a temporary file, which only this process
// reads. The key and the group come first, to be compared without decoding.
func appendRecord(item []byte, r record) []byte {
	item = binary.BigEndian.AppendUint64(item, r.key)
	for _, field := range [...]string{r.Group, r.Text, r.ID, r.File} {
		item = append(binary.AppendUvarint(item, uint64(len(field))), field...)
	}
	_, zone := r.Date.Zone()
	for _, number := range [...]int64{int64(r.position), int64(r.Row), r.Date.Unix(), int64(r.Date.Nanosecond()), int64(zone)} {
		item = binary.AppendVarint(item, number)
	}
	if r.Rating != nil {
		item = binary.BigEndian.AppendUint64(item, math.Float64bits(*r.Rating))
	}
	return item
}

// decodeRecord returns a record that does not share item's memory.
func decodeRecord(item []byte) record {
	decoded := &struct {
		Document
		rating float64
	}{}
	key, rest, copied := binary.BigEndian.Uint64(item), item[8:], string(item)
	for _, field := range [...]*string{&decoded.Group, &decoded.Text, &decoded.ID, &decoded.File} {
		var raw []byte
		raw, rest = cutField(rest)
		end := len(item) - len(rest)
		*field = copied[end-len(raw) : end]
	}
	number := func() int64 {
		value, size := binary.Varint(rest)
		rest = rest[size:]
		return value
	}
	position := int(number())
	decoded.Row = int(number())
	decoded.Date = time.Unix(number(), number()).UTC()
	if zone := number(); zone != 0 {
		decoded.Date = decoded.Date.In(time.FixedZone("", int(zone)))
	}
	if len(rest) > 0 {
		decoded.rating = math.Float64frombits(binary.BigEndian.Uint64(rest))
		decoded.Rating = &decoded.rating
	}
	return record{&decoded.Document, key, position}
}

func cutField(item []byte) (field, rest []byte) {
	length, size := binary.Uvarint(item)
	return item[size:][:length], item[size:][length:]
}

// byGroupAndContent orders encoded records by group, and then as byContent does.
func byGroupAndContent(a, b []byte) int {
	groupA, _ := cutField(a[8:])
	groupB, _ := cutField(b[8:])
	if order := cmp.Or(bytes.Compare(groupA, groupB), cmp.Compare(binary.BigEndian.Uint64(a), binary.BigEndian.Uint64(b))); order != 0 {
		return order
	}
	return byContent(decodeRecord(a), decodeRecord(b))
}
