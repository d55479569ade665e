//go:build unix

package spark

import (
	"encoding/base64"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// fakeSpark puts a script in the place of spark-submit.
func fakeSpark(t *testing.T, script string) string {
	home := t.TempDir()
	path := filepath.Join(home, "bin", "spark-submit")
	if err := os.Mkdir(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+script), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("SPARK_HOME", home)
	return path
}

func TestPrintedCommandKeepsNamesAsData(t *testing.T) {
	script := fakeSpark(t, `printf '%s\n' "$@"`)
	job := Job{Path: `it's $(echo "in").csv`, Out: "`out`", Master: "local[2]", Binary: script, Conf: map[string]string{"a.b": "c; d"}, Submit: []string{"--queue", ""}}
	command, err := job.Command(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	echoed, err := exec.Command("sh", "-c", ShellLine(command)).Output()
	if got := strings.Split(strings.TrimSuffix(string(echoed), "\n"), "\n"); err != nil || !slices.Equal(got, command[1:]) {
		t.Errorf("the shell read %q of %q: %v", got, command, err)
	}
	for _, word := range []string{"local[2,4]", "a.b=c; d", "--queue", "spark.driver.bindAddress=127.0.0.1"} {
		if !slices.Contains(command, word) {
			t.Errorf("%q is not in %q", word, command)
		}
	}
}

func TestRunReportsTheOutcome(t *testing.T) {
	for script, want := range map[string]string{
		`echo noise; echo '@chorus {"note":"a"}'; echo '@chorus {"done":"b"}'`: "a b ",
		`echo '@chorus {"failure":"bad row"}'; echo Traceback; exit 1`:         "error: bad row",
		`echo 'JAVA_HOME is not set' >&2; exit 1`:                              "JAVA_HOME is not set",
		// These lines are those of Spark 4.1.
		`printf '\t final status: SUCCEEDED\n'`: "succeeded on YARN. Its driver's log there has the notes. ",
		`echo 'ERROR Client: Application diagnostics message: User application exited with status 1'
		echo 'org.apache.spark.SparkException: Application application_1_0001 finished with failed status'; exit 1`: "yarn logs -applicationId application_1_0001 | grep @chorus",
		`echo 'org.apache.spark.SparkException: Please specify spark.kubernetes.file.upload.path property.'; exit 1`: "--conf spark.kubernetes.file.upload.path=s3a://shop/uploads",
	} {
		job, got := Job{Master: "local", Binary: fakeSpark(t, script)}, ""
		if err := job.Run(t.Context(), func(line string) { got += line + " " }, io.Discard); err != nil {
			got += "error: " + err.Error()
		}
		if !strings.HasSuffix(got, want) {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}

func TestMissingSparkSaysHowToGetIt(t *testing.T) {
	t.Setenv("SPARK_HOME", "")
	t.Setenv("PATH", t.TempDir())
	if _, err := new(Job).Command(t.TempDir()); err == nil || !strings.Contains(err.Error(), "pip install pyspark") {
		t.Errorf("got %v", err)
	}
}

func TestBinaryMustSuitTheExecutors(t *testing.T) {
	for _, c := range []struct {
		job               Job
		system, processor string
		suits             bool
	}{
		{Job{Master: "yarn"}, "linux", "arm64", true},
		{Job{Master: "yarn"}, "darwin", "arm64", false},
		{Job{Master: "yarn", Binary: "chosen"}, "darwin", "arm64", true},
		{Job{Master: "yarn", Binary: "chosen"}, "windows", "amd64", false},
		{Job{Master: "local[*]"}, runtime.GOOS, runtime.GOARCH, true},
		{Job{Master: "local[*]", Binary: "chosen"}, runtime.GOOS, "other", false},
	} {
		if err := c.job.checkPlatform(c.system, c.processor); (err == nil) != c.suits {
			t.Errorf("%s/%s on %s: got %v", c.system, c.processor, c.job.Master, err)
		}
	}
}

func TestTheUsersFilesAreShippedBesideOurs(t *testing.T) {
	ours := bundle{files: []string{"worker"}, models: []string{"model.zip"}}
	for want, job := range map[string]Job{
		"--files worker,a,b --archives model.zip,c.zip --queue q":           {Submit: []string{"--files", "a,b", "--queue", "q", "--archives=c.zip"}},
		"--files worker,a --archives model.zip --conf spark.files=a":        {Conf: map[string]string{"spark.files": "a"}},
		"--files worker --archives model.zip,c.zip -c spark.archives=c.zip": {Submit: []string{"-c", "spark.archives=c.zip"}},
		"--files worker,b --archives model.zip --conf=spark.files=a":        {Submit: []string{"--conf=spark.files=a", "--files=b"}},
	} {
		job.Master = "yarn"
		if got := strings.Join(job.submitFlags(ours), " "); got != "--master yarn --name chorus "+want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if err := (&Job{Master: "local[*]", Submit: []string{"--master", "yarn"}}).Check(); err == nil {
		t.Error("a cluster would get the settings of local mode")
	}
}

func TestThePlanHasNothingThatAClusterRewrites(t *testing.T) {
	job := Job{Path: "{{HOME}}<CPS>$(PWD).csv", Master: "yarn", Binary: fakeSpark(t, "")}
	command, err := job.Command(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	var got plan
	argument := command[len(command)-1]
	err = json.NewDecoder(base64.NewDecoder(base64.StdEncoding, strings.NewReader(argument))).Decode(&got)
	if err != nil || got.Task.Table.Name != job.Path || strings.ContainsAny(argument, "{}<$") {
		t.Errorf("%s holds %+v: %v", argument, got, err)
	}
}
