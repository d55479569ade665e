package format

import (
	"os"
	"slices"
	"testing"
)

// pyarrow wrote these values as float16, uint64, uint32, decimal128(38, 0) and decimal128(5, 3).
func TestParquetNumbers(t *testing.T) {
	want := []string{"a:4.6|18446744073709551615|4294967295|12345678901234567890120|10", "a:-2|1|1|0|-0.005"}
	if got, err := readAll(t, "a", string(must(os.ReadFile("testdata/numbers.parquet"))), Limits{}); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
