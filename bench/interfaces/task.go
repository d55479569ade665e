package main

import (
	"os/exec"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/method"
)

const smallGenerator = "google-t5/t5-small"

// A task is one row of a table.
type task struct {
	command, format string
	method          string
	// asks sets --about to the workload's question.
	asks bool
	// model names the generator of a method that writes.
	model     string
	generator chorus.Generator
}

func (t task) String() string {
	words := []string{t.command}
	if t.method != "" {
		words = append(words, "--method", t.method)
	}
	if t.asks {
		words = append(words, "--about")
	}
	return strings.Join(words, " ") + ", " + t.format
}

// allTasks leaves out the methods that write unless the text is English, as their models are.
func allTasks(unilm string, isEnglish bool) (tasks []task) {
	reports := []string{"json", "csv", "text", "markdown", "html"}
	for _, command := range []struct {
		name    string
		formats []string
	}{
		{"summarize", append([]string{"jsonl"}, reports...)},
		{"compare", reports},
		{"changes", reports},
		{"codebook", []string{"yaml"}},
		{"annotate", []string{"csv", "jsonl", "parquet", "xlsx"}},
	} {
		for _, format := range command.formats {
			tasks = append(tasks, task{command: command.name, format: format})
		}
	}
	tasks = append(tasks, task{command: "summarize", format: "json", asks: true})
	for _, name := range method.Names() {
		tasks = append(tasks, task{command: "summarize", format: "json", method: name})
	}
	for _, writer := range [][2]string{{"unilm", unilm}, {"seq2seq", smallGenerator}, {"hybrid", smallGenerator}} {
		if writer[1] != "" && isEnglish {
			tasks = append(tasks, task{command: "summarize", format: "json", method: writer[0], model: writer[1]})
		}
	}
	return tasks
}

// runsOnSpark reports the one job that chorus spark does, where there is a Spark.
func (t task) runsOnSpark() bool {
	_, err := exec.LookPath("spark-submit")
	return err == nil && t == task{command: "summarize", format: "jsonl"}
}

func (t task) question(in *workload) string {
	if t.asks {
		return in.question
	}
	return ""
}
