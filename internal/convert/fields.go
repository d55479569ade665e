package convert

import (
	"strings"

	"github.com/chorus/chorus/internal/column"
	"github.com/chorus/chorus/internal/redact"
	"github.com/chorus/chorus/internal/value"
)

// A fieldReader gives rows their Document.Fields. Rows with the same values share a map.
type fieldReader struct {
	names  []string
	places []int
	known  map[string]map[string]string
	key    []byte
}

// KeepFields makes the documents of rows with these names carry their fields.
func (c *Converter) KeepFields(names []string) {
	if fields := c.columns.Fields; len(fields) > 0 {
		c.fields = &fieldReader{names: fields, places: column.Indexes(names, fields...), known: map[string]map[string]string{}}
	}
}

func (f *fieldReader) read(cells []string) map[string]string {
	const mostKnown, longestValue = 4096, 200
	f.key = f.key[:0]
	for _, place := range f.places {
		f.key = append(append(f.key, column.Cell(cells, place)...), 0)
	}
	if fields, known := f.known[string(f.key)]; known {
		return fields
	}
	fields := make(map[string]string, len(f.names))
	for i, place := range f.places {
		// An address or a phone number stays out, whatever its column is called.
		if cell := column.Cell(cells, place); !value.IsMissing(cell) && len(cell) <= longestValue && redact.Text(cell) == cell {
			fields[f.names[i]] = strings.Clone(cell)
		}
	}
	if len(f.known) == mostKnown {
		clear(f.known)
	}
	f.known[string(f.key)] = fields
	return fields
}
