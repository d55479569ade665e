// Package spark runs the main job on Apache Spark.
//
// Spark reads the rows, shuffles them by product and retries what fails. All
// that needs judgement is done by the chorus binary, which is shipped to the
// executors and given rows as lines of JSON through SQL's TRANSFORM.
//
// [Job] starts driver.py with spark-submit. The driver hands a [Task] to the
// workers in steps, which are in worker.go:
//
//	header     the names of a CSV file's columns, from its first rows
//	choose     the columns, from the first rows
//	survey     each partition's ratings and dates, down to a few counted rows
//	settle     the rating scale and date order, from all the counted rows
//	sample     each partition's documents, if the job counts opinions
//	plan       the codebook of the whole input, from all the samples
//	summarize  each partition of whole products, counted on that codebook too
//	overall    the summary of all products, from all those counts
//
// It then checks that the summaries count every row, and only then publishes them.
package spark

import (
	"encoding/base64"
	"encoding/json"
	"fmt"

	"github.com/chorus/chorus"
)

// protocol is the version of Task and of the lines that the steps exchange.
const protocol = 3

// A Task is all that a worker is told.
type Task struct {
	Protocol int            `json:"protocol"`
	Table    Table          `json:"table"`
	Options  chorus.Options `json:"options"`
	// Codebook is set by the step plan.
	Codebook json.RawMessage `json:"codebook,omitempty"`
	// Local holds the options that chorus.Options keeps out of JSON.
	Local localOptions `json:"local"`
}

type localOptions struct {
	Workers        int          `json:"workers"`
	Memory         int64        `json:"memory"`
	SentimentModel string       `json:"sentiment_model,omitempty"`
	Neural         modelOptions `json:"neural,omitzero"`
	// Codebook names the file of the user's, which could be too long for a command line.
	Codebook string `json:"codebook,omitempty"`
}

// modelOptions is chorus.ModelOptions with other tags, so that each converts to the other.
type modelOptions struct {
	Model   string `json:"model"`
	Device  string `json:"device"`
	Beams   int    `json:"beams"`
	Float32 bool   `json:"float32"`
}

// DecodeTask reads a Task as the driver passes it: JSON in base64, which means
// nothing to SQL or a shell.
func DecodeTask(encoded string) (*Task, error) {
	data, err := base64.StdEncoding.DecodeString(encoded)
	var t Task
	if err == nil {
		err = json.Unmarshal(data, &t)
	}
	if t.Protocol != protocol && (err == nil || t.Protocol != 0) {
		return nil, fmt.Errorf("the job is of version %d, and this binary knows version %d; give --binary a build of the same chorus", t.Protocol, protocol)
	}
	if err != nil {
		return nil, fmt.Errorf("the task cannot be read: %w", err)
	}
	t.Options.Workers, t.Options.Memory, t.Options.SentimentModel = t.Local.Workers, chorus.Bytes(t.Local.Memory), t.Local.SentimentModel
	t.Options.ModelOptions = chorus.ModelOptions(t.Local.Neural)
	return &t, nil
}
