package parquet

import (
	"encoding/binary"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
	parquetformat "github.com/parquet-go/parquet-go/format"
	"github.com/x448/float16"

	"github.com/chorus/chorus/internal/format"
)

// showAs returns how to write a type's values as cells, and whether they are text.
func showAs(t parquet.Type) (show func(parquet.Value) string, text bool) {
	const secondsPerDay, julianDayOf1970 = 24 * 60 * 60, 2440588
	stamp := func(seconds int64) string { return time.Unix(seconds, 0).UTC().Format(time.RFC3339) }
	var logical any
	if t.LogicalType() != nil {
		logical = t.LogicalType().Value
	}
	switch logical := logical.(type) {
	case *parquetformat.DateType:
		return func(v parquet.Value) string { return stamp(int64(v.Int32()) * secondsPerDay)[:len(time.DateOnly)] }, false
	case *parquetformat.TimestampType:
		units := perSecond(logical)
		return func(v parquet.Value) string { return stamp(v.Int64() / units) }, false
	case *parquetformat.DecimalType:
		return func(v parquet.Value) string { return showDecimal(v, int(logical.Scale)) }, false
	case *parquetformat.IntType:
		if !logical.IsSigned {
			return func(v parquet.Value) string {
				if v.Kind() == parquet.Int32 {
					return strconv.FormatUint(uint64(v.Uint32()), 10)
				}
				return strconv.FormatUint(v.Uint64(), 10)
			}, false
		}
	case *parquetformat.Float16Type:
		// Three digits are all that it holds: 4.6 is stored as 4.6015625.
		return func(v parquet.Value) string {
			return fmt.Sprintf("%.3g", float16.Frombits(binary.LittleEndian.Uint16(v.ByteArray())).Float32())
		}, false
	case *parquetformat.UUIDType:
		return func(v parquet.Value) string { return fmt.Sprintf("%x", v.ByteArray()) }, false
	}
	switch t.Kind() {
	case parquet.Int96: // Spark's timestamp: nanoseconds, then a Julian day.
		return func(v parquet.Value) string {
			return stamp((int64(v.Int96()[2])-julianDayOf1970)*secondsPerDay + v.Int96().Int64()/1e9)
		}, false
	case parquet.Double:
		return func(v parquet.Value) string { return strconv.FormatFloat(v.Double(), 'f', -1, 64) }, false
	case parquet.ByteArray, parquet.FixedLenByteArray:
		return func(v parquet.Value) string {
			if utf8.Valid(v.ByteArray()) {
				return v.String()
			}
			return strings.ToValidUTF8(v.String(), "\ufffd")
		}, true
	}
	return parquet.Value.String, false
}

// typeOf returns what a type's values are, and for a time how to write it with its fraction of a second.
func typeOf(t parquet.Type) (_ format.Type, fuller func(parquet.Value) string) {
	var logical any
	if t.LogicalType() != nil {
		logical = t.LogicalType().Value
	}
	switch logical := logical.(type) {
	case *parquetformat.DateType:
		return format.Time, nil
	case *parquetformat.TimestampType:
		layout, units := time.RFC3339Nano, perSecond(logical)
		if !logical.IsAdjustedToUTC {
			layout = strings.TrimSuffix(layout, "Z07:00")
		}
		return format.Time, func(v parquet.Value) string {
			return time.Unix(v.Int64()/units, v.Int64()%units*(1e9/units)).UTC().Format(layout)
		}
	case *parquetformat.DecimalType, *parquetformat.Float16Type:
		return format.Number, nil
	}
	switch t.Kind() {
	case parquet.Int96:
		return format.Time, nil
	case parquet.Boolean:
		return format.Boolean, nil
	case parquet.ByteArray, parquet.FixedLenByteArray:
		return format.String, nil
	}
	return format.Number, nil
}

func perSecond(t *parquetformat.TimestampType) int64 {
	return max(1, map[string]int64{"MILLIS": 1e3, "MICROS": 1e6, "NANOS": 1e9}[t.Unit.String()])
}

// showDecimal keeps every digit, since a database exports its ids as decimals.
func showDecimal(v parquet.Value, scale int) string {
	const mostDigits = 100 // Writers stop at 76.
	digits := new(big.Int)
	switch v.Kind() {
	case parquet.Int32:
		digits.SetInt64(int64(v.Int32()))
	case parquet.Int64:
		digits.SetInt64(v.Int64())
	default: // Big-endian two's complement.
		bytes := v.ByteArray()
		if len(bytes) > mostDigits {
			return ""
		}
		if digits.SetBytes(bytes); len(bytes) > 0 && bytes[0] >= 0x80 {
			digits.Sub(digits, new(big.Int).Lsh(big.NewInt(1), uint(8*len(bytes))))
		}
	}
	if scale <= 0 {
		return digits.String()
	}
	scale = min(scale, mostDigits)
	text := fmt.Sprintf("%.*d", scale+1, digits)
	point := len(text) - scale
	return strings.TrimSuffix(text[:point]+"."+strings.TrimRight(text[point:], "0"), ".")
}
