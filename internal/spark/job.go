package spark

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/input"
	"github.com/chorus/chorus/internal/method"
)

// taskMemory is each worker's ceiling unless one is given. Many share a machine.
const taskMemory = 512 << 20

// A Job is a run of chorus on Spark. The tags name each option on the command line.
type Job struct {
	Path   string   `arg:"" name:"input" help:"CSV, TSV, JSON Lines or Parquet: a file, a folder or a pattern, anywhere that Spark can read."`
	Submit []string `arg:"" optional:"" name:"spark-submit-flags" help:"After --, more flags for spark-submit, such as --deploy-mode cluster."`

	Out         string            `short:"o" required:"" group:"Spark" placeholder:"DIR" help:"The folder for the JSON Lines part files and _overall.json. An earlier result there is replaced once the new one is verified."`
	Master      string            `group:"Spark" default:"local[*]" placeholder:"URL" help:"Spark's master, such as spark://HOST:7077 or yarn (default: this machine)."`
	Conf        map[string]string `group:"Spark" mapsep:"none" placeholder:"KEY=VALUE" help:"A Spark setting. Repeatable."`
	ReadOptions map[string]string `name:"read-option" group:"Spark" mapsep:"none" placeholder:"KEY=VALUE" help:"An option of Spark's reader, such as sep=';'. Repeatable."`
	Binary      string            `group:"Spark" placeholder:"FILE" help:"The chorus binary for the executors, if this one does not suit them."`

	Input   input.Options  `embed:""`
	Options chorus.Options `embed:""`
}

// plan is what driver.py is told.
type plan struct {
	Out         string            `json:"out"`
	ReadOptions map[string]string `json:"read_options,omitempty"`
	// Ordered is true if the method needs the rows in their first order.
	Ordered bool `json:"ordered"`
	// Opinions is true if the job counts sentiment and themes.
	Opinions bool `json:"opinions"`
	Task     Task `json:"task"`
}

// Check reports a mistake that shows without Spark or the input.
func (j *Job) Check() error {
	switch {
	case !slices.Contains([]string{"", "csv", "tsv", "jsonl", "parquet"}, j.Input.Format):
		return fmt.Errorf("--input-format %q is not one that Spark is asked to read: csv, tsv, jsonl or parquet", j.Input.Format)
	case j.Input.Sheet != "":
		return errors.New("--sheet is for workbooks, which chorus summarize reads and Spark does not")
	case j.Path == "-" || j.Out == "-":
		return errors.New("the input and --out must be paths that Spark can reach")
	}
	if masters, _ := cutFlag(j.Submit, "--master"); len(masters) > 0 {
		return errors.New("give --master before the --, since what chorus tells Spark depends on it")
	}
	return j.Input.Check()
}

// Command puts in folder the files that the job needs, and returns the
// spark-submit command that runs it.
func (j *Job) Command(folder string) ([]string, error) {
	submit, err := findSubmit()
	if err != nil {
		return nil, err
	}
	task := Task{
		Protocol: protocol, Table: Table{Name: j.Path, Options: j.Input}, Options: j.Options,
		Local: localOptions{Workers: cmp.Or(j.Options.Workers, 1), Memory: int64(cmp.Or(j.Options.Memory, taskMemory)), Neural: modelOptions(j.Options.ModelOptions)},
	}
	task.Options.Codebook = nil
	if folder, err = filepath.Abs(folder); err != nil {
		return nil, err
	}
	if strings.Contains(folder, ",") {
		return nil, fmt.Errorf("the job's files would go in %s, and Spark cannot ship from a path with a comma", folder)
	}
	bundle, err := j.pack(folder, &task.Local)
	if err != nil {
		return nil, err
	}
	chosen, _ := method.Find(j.Options.Method)
	ordered := chosen.SourceOrder || chosen.PrintInOrder || j.Options.NeededModels().Generator
	opinions := j.Options.Themes == nil || *j.Options.Themes > 0 || len(j.Options.Keywords) > 0 || j.Options.Codebook != nil
	encoded, err := json.Marshal(plan{j.Out, j.ReadOptions, ordered, opinions, task})
	if err != nil {
		return nil, err
	}
	return slices.Concat([]string{submit}, j.submitFlags(bundle), []string{fileURL(bundle.driver), base64.StdEncoding.EncodeToString(encoded)}), nil
}

// fileURL escapes the # that Spark would take for an alias.
func fileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

func findSubmit() (string, error) {
	name := "spark-submit"
	if home := os.Getenv("SPARK_HOME"); home != "" {
		if path, err := exec.LookPath(filepath.Join(home, "bin", name)); err == nil {
			return path, nil
		}
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return "", errors.New("spark-submit is neither on PATH nor in SPARK_HOME; pip install pyspark brings it, and it needs Java 17 or later. " +
			"Without Spark, chorus summarize takes input of any size on one machine")
	}
	return path, nil
}
