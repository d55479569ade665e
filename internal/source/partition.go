package source

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/format"
)

// A Partition adds to a file's rows the columns that its folders stand for, as
// product=Lamp/ does in what Spark, Hive and Arrow write. It serves one scan.
type Partition struct {
	keys, values []string
	// at is where they go: after the columns of the first row, so that those keep their numbers.
	at           int
	names, cells []string
}

// Partition returns nil unless a folder of the file is named as key=value.
func (f *File) Partition() *Partition {
	p := &Partition{}
	for folder := range strings.SplitSeq(filepath.ToSlash(filepath.Dir(f.Name)), "/") {
		key, value, found := strings.Cut(folder, "=")
		if value == "__HIVE_DEFAULT_PARTITION__" {
			value = ""
		}
		if found && key != "" {
			p.keys, p.values = append(p.keys, unescapeFolder(key)), append(p.values, unescapeFolder(value))
		}
	}
	if p.keys == nil {
		return nil
	}
	return p
}

// Add returns the file's names and a row's cells with the partition's among
// them. A column that the file has itself is not added.
func (p *Partition) Add(names, cells []string) (allNames, allCells []string) {
	if p.names == nil {
		p.at = len(names)
		for i, key := range slices.Backward(p.keys) {
			if slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, key) }) {
				p.keys, p.values = slices.Delete(p.keys, i, i+1), slices.Delete(p.values, i, i+1)
			}
		}
	}
	if len(p.names) != len(names)+len(p.keys) {
		p.names = format.DistinctNames(slices.Concat(names[:p.at], p.keys, names[p.at:]))
	}
	p.cells = append(p.cells[:0], cells...)
	for len(p.cells) < p.at {
		p.cells = append(p.cells, "")
	}
	p.cells = slices.Insert(p.cells, p.at, p.values...)
	return p.names, p.cells
}

func unescapeFolder(name string) string {
	if plain, err := url.PathUnescape(name); err == nil {
		name = plain
	}
	return strings.ToValidUTF8(name, "\ufffd")
}
