package format

import (
	"cmp"
	"path/filepath"
	"strings"
)

// A Kind is a format, by the name that a user gives it.
type Kind string

// Text is Lines or Paragraphs, as the content suggests. Only a name suggests an Archive.
const (
	CSV        Kind = "csv"
	TSV        Kind = "tsv"
	XLSX       Kind = "xlsx"
	JSON       Kind = "json"
	JSONL      Kind = "jsonl"
	Parquet    Kind = "parquet"
	Text       Kind = "text"
	Lines      Kind = "lines"
	Paragraphs Kind = "paragraphs"
	Document   Kind = "document"
	Archive    Kind = "archive"
)

// Formats returns the names that Options.Format takes.
func Formats() (names []string) {
	for _, f := range []Kind{CSV, TSV, XLSX, JSON, JSONL, Parquet, Text, Lines, Paragraphs, Document} {
		names = append(names, string(f))
	}
	return names
}

// SplitName returns a file's bare name, and the format that its ending suggests.
func SplitName(path string) (stem string, kind Kind) {
	stem = filepath.Base(path)
	for {
		ending := filepath.Ext(stem)
		switch strings.ToLower(ending) {
		case ".gz", ".zst", ".zstd", ".bz2", ".xz", ".snappy", ".data":
		case ".csv", ".psv":
			kind = cmp.Or(kind, CSV)
		case ".tsv", ".tab":
			kind = cmp.Or(kind, TSV)
		case ".xlsx", ".xlsm":
			kind = cmp.Or(kind, XLSX)
		case ".json":
			kind = cmp.Or(kind, JSON)
		case ".jsonl", ".ndjson":
			kind = cmp.Or(kind, JSONL)
		case ".parquet":
			kind = cmp.Or(kind, Parquet)
		case ".txt", ".text":
			kind = cmp.Or(kind, Text)
		case ".zip", ".tar", ".tgz":
			kind = cmp.Or(kind, Archive)
		default:
			return stem, kind
		}
		stem = strings.TrimSuffix(stem, ending)
	}
}
