// Package lang knows languages: their word lists, which are data files, their
// stems, and how to tell them apart.
//
// The file data/CODE/SUBJECT.txt has one language's lists on one subject. A
// list starts at its name in square brackets, and a line that starts with # is
// a comment. Words are in form NFC, and in lower case unless a list says not.
//
//	[articles]
//	le la les un une
//
// Nothing is read at start-up: a user of a list builds its table on first use.
package lang

import (
	"embed"
	"iter"
	"strings"
	"sync"
)

//go:embed data
var data embed.FS

// A Code is an ISO 639-1 code. It is empty for a language that is not known.
type Code string

// English is the language of the dictionary.
const English Code = "en"

// A List names the list that any language may have in its file on a subject.
type List struct{ Subject, Name string }

// Codes returns the languages that have files, in alphabetical order.
var Codes = sync.OnceValue(func() (all []Code) {
	folders, _ := data.ReadDir("data") // it is embedded, and so is there
	for _, folder := range folders {
		all = append(all, Code(folder.Name()))
	}
	return all
})

// files holds the text of each file read so far, by its path.
var files sync.Map

func fileOf(language Code, subject string) string {
	path := "data/" + string(language) + "/" + subject + ".txt"
	text, read := files.Load(path)
	if !read {
		bytes, _ := data.ReadFile(path) // a language need not have every subject
		text, _ = files.LoadOrStore(path, string(bytes))
	}
	return text.(string)
}

// Lines yields the lines of a language's list, less comments and blank lines.
func (l List) Lines(language Code) iter.Seq[string] {
	return func(yield func(string) bool) {
		file := fileOf(language, l.Subject)
		if file == "" {
			return
		}
		_, rest, _ := strings.Cut(file, "["+l.Name+"]\n")
		for line := range strings.Lines(rest) {
			if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
				continue
			}
			if line[0] == '[' || !yield(line) {
				return
			}
		}
	}
}

// Words yields the entries of a list that parts them by white space.
func (l List) Words(language Code) iter.Seq[string] {
	return l.entries(language, strings.FieldsSeq)
}

// Phrases yields the entries of a list that parts them by commas and line breaks.
func (l List) Phrases(language Code) iter.Seq[string] {
	return l.entries(language, func(line string) iter.Seq[string] { return strings.SplitSeq(line, ",") })
}

func (l List) entries(language Code, split func(string) iter.Seq[string]) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range l.Lines(language) {
			for entry := range split(line) {
				if entry = strings.TrimSpace(entry); entry != "" && !yield(entry) {
					return
				}
			}
		}
	}
}

// All yields what read gives for every language: All(list.Words).
func All(read func(Code) iter.Seq[string]) iter.Seq2[Code, string] {
	return func(yield func(Code, string) bool) {
		for _, language := range Codes() {
			for entry := range read(language) {
				if !yield(language, entry) {
					return
				}
			}
		}
	}
}

// Set returns a test for an entry of any language, which reads them on its
// first call: Set(list.Phrases).
func Set(read func(Code) iter.Seq[string]) func(entry string) bool {
	entries := sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for _, entry := range All(read) {
			set[entry] = true
		}
		return set
	})
	return func(entry string) bool { return entries()[entry] }
}
