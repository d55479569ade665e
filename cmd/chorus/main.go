// Command chorus tells you what thousands of reviews say, in a few of their
// own sentences, with the counts to prove it.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/printable"
)

// streams are a command's standard files, which tests replace.
type streams struct {
	in       io.Reader
	out, err io.Writer
}

// say tells the user how the work goes, unless they asked for quiet.
func (s streams) say(quiet bool, lines ...string) {
	if !quiet && len(lines) > 0 {
		_, _ = fmt.Fprintln(s.err, printable.Text(strings.Join(lines, "\n")))
	}
}

// A usageError is a mistake in the command line that only shows once a command runs.
type usageError struct{ error }

const (
	exitFailure = 1
	exitUsage   = 2
	exitAlarm   = 3
)

func main() {
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), endings...)
	context.AfterFunc(ctx, stop) // a second interrupt ends the process at once
	tuneCollector()
	code := run(ctx, os.Args[1:], streams{os.Stdin, os.Stdout, os.Stderr})
	stop()
	os.Exit(code)
}

func run(ctx context.Context, args []string, std streams) int {
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := newParser(ctx, std, args[0]).Parse(args)
	if err != nil {
		return fail(std, usageError{fmt.Errorf("%w (see chorus --help)", err)})
	}
	if err := refuseZeroLength(command); err != nil {
		return fail(std, err)
	}
	if err := command.Run(); errors.Is(err, errAlarm) {
		return exitAlarm
	} else if err != nil && !errors.Is(err, syscall.EPIPE) {
		return fail(std, err)
	}
	return 0
}

// refuseZeroLength catches a 0 that the library would take for its default.
func refuseZeroLength(command *kong.Context) error {
	for _, step := range command.Path {
		if flag := step.Flag; flag != nil && slices.Contains([]string{"sentences", "words", "ratio"}, flag.Name) && flag.Target.IsZero() {
			return usageError{fmt.Errorf("--%s must be above 0", flag.Name)}
		}
	}
	return nil
}

// fail reports an error, and returns the exit status that goes with it.
func fail(std streams, err error) int {
	if option, found := errors.AsType[*chorus.OptionError](err); found {
		err = usageError{fmt.Errorf("--%s %s", strings.ReplaceAll(option.Option, "_", "-"), option.Problem)}
	} else if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	_, _ = fmt.Fprintln(std.err, "chorus:", printable.Text(withLLMAdvice(err).Error()))
	if errors.As(err, new(usageError)) {
		return exitUsage
	}
	return exitFailure
}
