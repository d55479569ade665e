package format

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Options say how to read files. An empty Format, Encoding or Sheet is found out.
type Options struct {
	Format, Encoding, Sheet string
	Limits                  Limits
	Judge                   Judge
	// Progress, if set, is told how many of the files' bytes have been read. Calls do not overlap.
	Progress func(read, total int64)
}

// A Judge knows what names and values mean. A reader asks it where the bytes
// alone do not settle the separator, the sheet or the array to read.
type Judge interface {
	// FindHeader returns the row that starts the table, and whether it plainly names the reviews.
	FindHeader(rows []Row) (first int, named bool)
	// HasValues reports whether most rows hold a number or a date.
	HasValues(rows []Row) bool
	// FindSheet returns the one of names that the user means.
	FindSheet(names []string, asked string) (string, error)
	// ChooseRecords returns the path of the array that holds the reviews, or "" if each record is one.
	ChooseRecords(texts []Leaf) (string, error)
	// FindThread returns the messages of the records, if those are tickets.
	FindThread(texts []Leaf, records string) *Thread
	// IsField reports whether a JSON key is a field's name, and not a product or an id.
	IsField(key string) bool
	// Matters reports whether a field around the reviews could be given a role.
	Matters(path string) bool
}

// Check reports a format or an encoding that is not known.
func (o Options) Check() error {
	if o.Format != "" && !slices.Contains(Formats(), o.Format) {
		return fmt.Errorf("--input-format %q is not one of %s", o.Format, strings.Join(Formats(), ", "))
	}
	if o.Encoding != "" {
		if _, err := EncodingNamed(o.Encoding); err != nil {
			return fmt.Errorf("--encoding %q is not known; try utf-8, utf-16le, windows-1252, macintosh, cp850, gbk or shift_jis", o.Encoding)
		}
	}
	return nil
}

// Limits bound what one file may cost. A zero field takes its default.
type Limits struct {
	// RecordBytes is the size of one row, line or JSON record: 64 MiB.
	RecordBytes int
	// Depth is how deep JSON may nest: 64.
	Depth int
	// Columns is the number of columns or distinct JSON paths: 4,096.
	Columns int
	// UnpackedBytes is the size to which a compressed file, a workbook or a
	// Parquet file may unpack: 500 times its own size, and at least 256 MiB.
	UnpackedBytes int64
	// KeptBytes is how much of all the files is kept from the first pass, to
	// spare a second: 64 MiB, and never more.
	KeptBytes int64
}

// ForFile fills in the defaults for a file of the given size.
func (l Limits) ForFile(size int64) Limits {
	const keptBytes = 64 << 20
	return Limits{
		RecordBytes:   cmp.Or(l.RecordBytes, 64<<20),
		Depth:         cmp.Or(l.Depth, 64),
		Columns:       cmp.Or(l.Columns, 4096),
		UnpackedBytes: cmp.Or(l.UnpackedBytes, max(256<<20, 500*size)),
		KeptBytes:     min(cmp.Or(l.KeptBytes, keptBytes), keptBytes),
	}
}
