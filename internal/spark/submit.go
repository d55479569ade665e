package spark

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
)

// messageMark starts the lines that driver.py means for the user, among Spark's own.
const messageMark = "@chorus "

// Run runs the job and waits for it. It passes say the driver's messages, and
// copies Spark's own to log.
func (j *Job) Run(ctx context.Context, say func(line string), log io.Writer) error {
	folder, err := os.MkdirTemp("", "chorus-spark-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	command, err := j.Command(folder)
	if err != nil {
		return err
	}
	submit := exec.CommandContext(ctx, command[0], command[1:]...)
	// Spark needs a moment to stop its executors and remove the draft.
	submit.Cancel, submit.WaitDelay = func() error { return submit.Process.Signal(syscall.SIGTERM) }, 20*time.Second
	output, input := io.Pipe()
	submit.Stdout, submit.Stderr = input, input
	go func() { input.CloseWithError(submit.Run()) }()

	heard, err := listen(output, say, log)
	switch {
	case heard.done:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case heard.failure != "":
		return errors.New(heard.failure)
	case err != nil && heard.advice != "":
		return errors.New(heard.advice)
	case err != nil:
		return fmt.Errorf("spark-submit failed (%w); --spark-log shows all that it said, which ends:\n%s", err, strings.Join(heard.last, "\n"))
	}
	say("The job was submitted. Its driver runs elsewhere, and its log there gives the outcome.")
	return nil
}

// A transcript is what matters in the output of spark-submit.
type transcript struct {
	done    bool
	failure string
	// advice explains a failure that only Spark has told of.
	advice string
	// last holds Spark's last few lines, for a failure outside the driver.
	last []string
}

func listen(output io.Reader, say func(string), log io.Writer) (heard transcript, err error) {
	const lastLines = 8
	for lines := bufio.NewReader(output); err == nil; {
		var line string
		line, err = lines.ReadString('\n')
		var message struct{ Note, Done, Failure string }
		if _, body, found := strings.Cut(line, messageMark); found && json.Unmarshal([]byte(body), &message) == nil {
			heard.done, heard.failure = heard.done || message.Done != "", cmp.Or(heard.failure, message.Failure)
			if message.Failure == "" {
				say(cmp.Or(message.Note, message.Done))
			}
			continue
		}
		_, _ = io.WriteString(log, line)
		heard.readCluster(line, say)
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "at ") && !strings.Contains(line, " INFO ") {
			heard.last = append(heard.last[max(0, len(heard.last)-lastLines+1):], line)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return heard, err
}

// readCluster notes what spark-submit says of a driver that runs on the cluster, whose own messages stay there.
func (t *transcript) readCluster(line string, say func(string)) {
	const uploadPath = "spark.kubernetes.file.upload.path"
	_, application, _ := strings.Cut(line, "SparkException: Application ")
	switch id, failed := strings.CutSuffix(strings.TrimSpace(application), " finished with failed status"); {
	case strings.TrimSpace(line) == "final status: SUCCEEDED":
		t.done = true
		say("The job succeeded on YARN. Its driver's log there has the notes.")
	case failed && slices.ContainsFunc(t.last, func(said string) bool { return strings.Contains(said, "User application exited") }):
		t.advice = "the job failed on YARN, where its driver's log has the cause: yarn logs -applicationId " + id + " | grep @chorus"
	case strings.Contains(line, "Please specify "+uploadPath):
		t.advice = "on Kubernetes, --deploy-mode cluster needs a folder that the pods can read, through which Spark ships this binary; " +
			"give it as in --conf " + uploadPath + "=s3a://shop/uploads"
	}
}

// ShellLine writes a command so that a POSIX shell reads the same words back.
func ShellLine(command []string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./:=,%"
	words := make([]string, len(command))
	for index, word := range command {
		if word == "" || strings.Trim(word, plain) != "" {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		words[index] = word
	}
	return strings.Join(words, " ")
}
