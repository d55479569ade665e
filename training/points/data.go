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
	"strings"
)

// readTexts reads a gzipped CSV file of product, rating and text, or JSON Lines. Texts are numbered as the labels number their rows.
func readTexts(path string) (texts []string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	plain, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	texts = make([]string, 1)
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
			texts = append(texts, record[2])
		}
		return texts, err
	}
	for lines := json.NewDecoder(plain); lines.More(); {
		var r struct{ Text string }
		if err := lines.Decode(&r); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		texts = append(texts, r.Text)
	}
	return texts, nil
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
