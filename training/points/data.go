package main

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/chorus/chorus/internal/text"
)

// A row is a text of the public data, with what its file says of it.
type row struct {
	Text     string
	Language text.Language `json:"lang"`
	// Domain and ID join a sentence to its translations.
	Domain  string
	ID      any
	product string
	rating  float64
}

// readRows reads a CSV file of product, rating and text, or JSON Lines. Rows are numbered as the labels number them.
func readRows(path string) (rows []row, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var plain io.Reader = file
	if strings.HasSuffix(path, ".gz") {
		if plain, err = gzip.NewReader(file); err != nil {
			return nil, err
		}
	}
	rows = make([]row, 1)
	if strings.Contains(path, ".csv") {
		all, err := io.ReadAll(plain)
		if err != nil {
			return nil, err
		}
		// The reader would drop a carriage return inside a text, which the labels' offsets count.
		if !bytes.Contains(all[:bytes.IndexByte(all, '\n')+1], []byte("\r")) {
			all = bytes.ReplaceAll(all, []byte("\r"), []byte(" "))
		}
		records, err := csv.NewReader(bytes.NewReader(all)).ReadAll()
		for _, record := range records {
			rating, _ := strconv.ParseFloat(record[1], 64) // a missing rating is 0
			rows = append(rows, row{Text: record[2], product: record[0], rating: rating})
		}
		return rows, err
	}
	for lines := json.NewDecoder(plain); lines.More(); {
		var r row
		if err := lines.Decode(&r); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		rows = append(rows, r)
	}
	return rows, nil
}

// eachLine calls back with the cells of each line of the tab-separated files that match a pattern.
func eachLine(pattern string, visit func(path string, cells []string) error) error {
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		return fmt.Errorf("no file matches %s; run this from the root of the repository", pattern)
	}
	for _, path := range paths {
		file, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		for line := range strings.Lines(string(file)) {
			if err := visit(path, strings.Split(strings.TrimRight(line, "\r\n"), "\t")); err != nil {
				return fmt.Errorf("%s: %w", path, err)
			}
		}
	}
	return nil
}
