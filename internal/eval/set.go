// Package eval measures summaries against references.
//
// ReadSet reads cases, in our layout or a publisher's. Compare runs systems on
// them through the public library and returns means with bootstrap intervals.
// Sweep does the same over a grid of parameters. ReadGiven is for summaries
// that were made elsewhere.
package eval

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/chorus/chorus"
)

// A Set is a data set with reference summaries.
type Set struct {
	Name  string
	Cases []Case
	// Skipped counts the records that a publisher left without a text or a
	// reference. In our own layout such a record is an error.
	Skipped int
}

// A Case is the documents of one summary, and what people wrote of them.
type Case struct {
	ID         string
	Documents  []chorus.Document
	References []string
}

// ReadSet reads JSON Lines of {"id", "documents", "references"}, or DialogSum,
// Reddit-TIFU, WikiHow or Opinosis as published. The path "-" is stdin.
func ReadSet(path string, stdin io.Reader) (*Set, error) {
	set := &Set{Name: strings.TrimSuffix(filepath.Base(path), ".jsonl")}
	if path == "-" {
		set.Name = "standard input"
	}
	var err error
	if info, statErr := os.Stat(path); statErr == nil && info.IsDir() {
		err = set.readOpinosis(path)
	} else {
		err = set.readFile(path, stdin)
	}
	if err == nil && len(set.Cases) == 0 {
		err = fmt.Errorf("%s has no case with both a text and a reference; %s", path, layouts)
	}
	return set, err
}

const layouts = `a set is lines of {"id", "documents", "references"}, or DialogSum, Reddit-TIFU, WikiHow or Opinosis as published`

// ReadFile returns the content of a file, or of stdin for "-".
func ReadFile(path string, stdin io.Reader) ([]byte, error) {
	if path == "-" {
		return io.ReadAll(stdin)
	}
	return os.ReadFile(path)
}

func (s *Set) readFile(path string, stdin io.Reader) error {
	content, err := ReadFile(path, stdin)
	if err != nil {
		return err
	}
	if strings.EqualFold(filepath.Ext(path), ".csv") {
		return s.readWikiHow(path, content)
	}
	records, err := decodeLines[setLine](path, content)
	if err != nil {
		return err
	}
	for _, record := range records {
		if err := s.addLine(record.value, strconv.Itoa(record.line)); err != nil {
			return atLine(path, record.line, err)
		}
	}
	return nil
}

// A setLine has the fields of every layout that is JSON Lines.
type setLine struct {
	ID         jsontext.Value `json:"id"`
	Documents  texts          `json:"documents"`
	References texts          `json:"references"`
	Ratings    []*float64     `json:"ratings"`

	// DialogSum, whose test set has three summaries.
	Name     string  `json:"fname"`
	Dialogue *string `json:"dialogue"`
	Summary  string  `json:"summary"`
	Summary1 string  `json:"summary1"`
	Summary2 string  `json:"summary2"`
	Summary3 string  `json:"summary3"`

	// Reddit-TIFU, where many posts have no TL;DR.
	Post *string `json:"selftext_without_tldr"`
	TLDR string  `json:"tldr"`
}

func (s *Set) addLine(line setLine, id string) error {
	switch line.ID.Kind() {
	case '"':
		name, _ := jsontext.AppendUnquote(nil, line.ID) // Decoding the line has checked it.
		id = string(name)
	case '0':
		id = string(line.ID)
	}
	switch {
	case line.Dialogue != nil:
		s.add(cmp.Or(line.Name, id), []string{*line.Dialogue}, line.Summary, line.Summary1, line.Summary2, line.Summary3)
	case line.Post != nil:
		s.add(id, []string{*line.Post}, line.TLDR)
	case line.Ratings != nil && len(line.Ratings) != len(line.Documents):
		return fmt.Errorf("there are %d ratings for %d documents", len(line.Ratings), len(line.Documents))
	case !s.add(id, line.Documents, line.References...):
		return errors.New(`"documents" or "references" is missing or blank; ` + layouts)
	default:
		for i, rating := range line.Ratings {
			s.Cases[len(s.Cases)-1].Documents[i].Rating = rating
		}
	}
	return nil
}

// add adds a case, or counts it as skipped if it lacks text or references.
func (s *Set) add(id string, documents []string, references ...string) (added bool) {
	blank := func(text string) bool { return strings.TrimSpace(text) == "" }
	c := Case{ID: id, References: slices.DeleteFunc(references, blank)}
	if len(c.References) == 0 || !slices.ContainsFunc(documents, func(text string) bool { return !blank(text) }) {
		s.Skipped++
		return false
	}
	for _, text := range documents {
		c.Documents = append(c.Documents, chorus.Document{Text: text})
	}
	s.Cases = append(s.Cases, c)
	return true
}

// wikiHowJoints removes the commas that wikihowAll.csv leaves between steps.
var wikiHowJoints = strings.NewReplacer(".,\n", ".\n", ".;\n,", ".\n", "\n,", "\n")

// readWikiHow reads wikihowAll.csv, an article a row, or wikihowSep.csv, a step a row.
func (s *Set) readWikiHow(path string, content []byte) error {
	rows := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(content, byteOrderMark)))
	rows.FieldsPerRecord = -1 // The published files have rows that stop short.
	header, _ := rows.Read()
	title, headline, text := slices.Index(header, "title"), slices.Index(header, "headline"), slices.Index(header, "text")
	if min(title, headline, text) < 0 {
		return fmt.Errorf("%s lacks WikiHow's columns title, headline and text; %s", path, layouts)
	}
	for {
		row, err := rows.Read()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return fmt.Errorf("%s: %w", path, err)
		case len(row) != len(header):
			s.Skipped++
		default:
			s.add(row[title], []string{wikiHowJoints.Replace(row[text])}, strings.TrimSpace(wikiHowJoints.Replace(row[headline])))
		}
	}
}

// readOpinosis reads topics/NAME.txt.data, a sentence a line, and
// summaries-gold/NAME/*.gold. Both are in Windows-1252.
func (s *Set) readOpinosis(folder string) error {
	files := os.DirFS(folder)
	read := func(name string) (string, error) {
		content, err := fs.ReadFile(files, name)
		if err == nil {
			content, err = charmap.Windows1252.NewDecoder().Bytes(content)
		}
		return strings.TrimSpace(strings.ReplaceAll(string(content), "\r\n", "\n")), err
	}
	// The only error of Glob is a bad pattern.
	topics, _ := fs.Glob(files, "topics/*.txt.data")
	golds, _ := fs.Glob(files, "summaries-gold/*/*.gold")
	if len(topics) == 0 {
		return fmt.Errorf("%s is a folder, but not Opinosis's, with topics and summaries-gold; name the sets in it", folder)
	}
	references := map[string][]string{}
	for _, gold := range golds {
		reference, err := read(gold)
		if err != nil {
			return fmt.Errorf("%s: %w", folder, err)
		}
		topic := filepath.Base(filepath.Dir(gold))
		references[topic] = append(references[topic], reference)
	}
	for _, file := range topics {
		sentences, err := read(file)
		if err != nil {
			return fmt.Errorf("%s: %w", folder, err)
		}
		topic := strings.TrimSuffix(filepath.Base(file), ".txt.data")
		s.add(topic, strings.Split(sentences, "\n"), references[topic]...)
	}
	return nil
}
