package record

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"
	"time"
)

// appendRecord encodes a record for a temporary file or another worker of the
// same run. Its identity and its group's come first, to be compared without decoding.
func appendRecord(item []byte, r Record) []byte { return appendKeyed(item, r, r.groupKey()) }

func appendKeyed(item []byte, r Record, groupKey string) []byte {
	item = binary.BigEndian.AppendUint64(item, r.identity)
	for _, field := range [...]string{groupKey, r.Group, r.Text, r.ID, r.File, r.Author} {
		item = appendField(item, field)
	}
	item = binary.AppendVarint(item, int64(len(r.Private)))
	for _, field := range r.Private {
		item = appendField(item, field)
	}
	item = binary.AppendVarint(item, int64(len(r.Fields)))
	for name, value := range r.Fields {
		item = appendField(appendField(item, name), value)
	}
	item = binary.AppendVarint(item, int64(len(r.Answers)))
	for _, answer := range r.Answers {
		item = binary.AppendVarint(appendField(item, answer.Question), int64(answer.Start))
	}
	_, zone := r.Date.Zone()
	var groupIsID int64
	if r.GroupIsID {
		groupIsID = 1
	}
	for _, number := range [...]int64{int64(r.key ^ r.identity), groupIsID, int64(r.position), int64(r.Row), r.Date.Unix(), int64(r.Date.Nanosecond()), int64(zone)} {
		item = binary.AppendVarint(item, number)
	}
	if r.Rating != nil {
		item = binary.BigEndian.AppendUint64(item, math.Float64bits(*r.Rating))
	}
	return item
}

// decodeRecord returns a record that does not share item's memory.
func decodeRecord(item []byte) Record {
	decoded := &struct {
		Document
		rating float64
	}{}
	identity := binary.BigEndian.Uint64(item)
	_, item = cutField(item[8:])
	rest, copied := item, string(item)
	field := func() string {
		var raw []byte
		raw, rest = cutField(rest)
		end := len(item) - len(rest)
		return copied[end-len(raw) : end]
	}
	number := func() int64 {
		value, size := binary.Varint(rest)
		rest = rest[size:]
		return value
	}
	decoded.Group, decoded.Text, decoded.ID, decoded.File = field(), field(), field(), field()
	author, private := field(), []string(nil)
	for range number() {
		private = append(private, field())
	}
	var fields map[string]string
	if count := number(); count > 0 {
		fields = make(map[string]string, count)
		for range count {
			name := field()
			fields[name] = field()
		}
	}
	var answers []Answer
	for range number() {
		answers = append(answers, Answer{field(), int(number())})
	}
	key := identity ^ uint64(number())
	decoded.Extra = ExtraOf(Extra{author, private, number() == 1, fields, answers})
	decoded.position = int(number())
	decoded.Row = int(number())
	decoded.Date = time.Unix(number(), number()).UTC()
	if zone := number(); zone != 0 {
		decoded.Date = decoded.Date.In(time.FixedZone("", int(zone)))
	}
	if len(rest) > 0 {
		decoded.rating = math.Float64frombits(binary.BigEndian.Uint64(rest))
		decoded.Rating = &decoded.rating
	}
	return Record{&decoded.Document, key, identity}
}

func appendField(item []byte, field string) []byte {
	return append(binary.AppendUvarint(item, uint64(len(field))), field...)
}

func cutField(item []byte) (field, rest []byte) {
	length, size := binary.Uvarint(item)
	return item[size:][:length], item[size:][length:]
}

func groupKeyOf(item []byte) []byte {
	key, _ := cutField(item[8:])
	return key
}

// byGroupAndIdentity orders encoded records by group, and then as byIdentity does.
func byGroupAndIdentity(a, b []byte) int {
	if order := cmp.Or(bytes.Compare(groupKeyOf(a), groupKeyOf(b)), cmp.Compare(binary.BigEndian.Uint64(a), binary.BigEndian.Uint64(b))); order != 0 {
		return order
	}
	return byIdentity(decodeRecord(a), decodeRecord(b))
}
