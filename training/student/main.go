// Command student runs the Go steps that make the built-in model. training/README.md lists them in order.
//
//	go run ./training/student STEP DATA WORK
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
)

// folders are where the public data is, and where each step leaves its files for the next.
type folders struct{ data, work string }

func (f folders) inWork(name string) string { return filepath.Join(f.work, name) }

var steps = map[string]func(folders) error{
	"sentences":  writeSentences,
	"vocabulary": writeVocabulary,
	"meaning":    trainMeaning,
	"sentiment":  trainSentiment,
	"measure":    measure,
}

func main() {
	if len(os.Args) != 4 || steps[os.Args[1]] == nil {
		fmt.Fprintln(os.Stderr, "usage: student sentences|vocabulary|meaning|sentiment|measure DATA WORK")
		os.Exit(2)
	}
	if err := steps[os.Args[1]](folders{os.Args[2], os.Args[3]}); err != nil {
		log.Fatal(err)
	}
}
