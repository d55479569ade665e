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
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/text"
)

// A row is a text in a file of data. Rows with a Lang that share a Domain and an ID are translations of each other.
type row struct {
	Text, Lang, Domain string
	ID                 *int
	translations       []string
}

// linkTranslations gives each English row its translations into the model's languages.
func linkTranslations(rows []row) {
	type key struct {
		domain string
		id     int
	}
	texts := map[key][]string{}
	for _, r := range rows {
		if language := text.Language(r.Lang); r.ID != nil && language != text.English && slices.Contains(model.Builtin().Languages, language) {
			texts[key{r.Domain, *r.ID}] = append(texts[key{r.Domain, *r.ID}], r.Text)
		}
	}
	for index, r := range rows {
		if r.ID != nil {
			rows[index].translations = texts[key{r.Domain, *r.ID}]
		}
	}
}

// readRows reads a gzipped CSV file of product, rating and text, or JSON Lines. Rows are numbered as the labels number them.
func readRows(path string) (rows []row, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	plain, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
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
			rows = append(rows, row{Text: record[2]})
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
	linkTranslations(rows)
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
