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
	"syscall"

	"github.com/alecthomas/kong"
)

// commands is the command line. Each command has a file of its own.
type commands struct {
	Eval  evalCommand  `cmd:"" help:"Run methods on cases with reference summaries, and compare their scores."`
	Score scoreCommand `cmd:"" help:"Score given summaries against their references."`

	Version kong.VersionFlag `help:"Print the version."`
}

// streams are a command's standard files, which tests replace.
type streams struct {
	in       io.Reader
	out, err io.Writer
}

// A usageError is a mistake in the command line that only shows once a command runs.
type usageError struct{ error }

const (
	exitFailure = 1
	exitUsage   = 2
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	code := run(ctx, os.Args[1:], streams{os.Stdin, os.Stdout, os.Stderr})
	stop()
	os.Exit(code)
}

func run(ctx context.Context, args []string, std streams) int {
	var cli commands
	parser := kong.Must(&cli, kong.Name("chorus"), kong.Writers(std.out, std.err),
		kong.Vars{"version": "dev", "methods": "", "similarities": ""},
		kong.BindTo(ctx, (*context.Context)(nil)), kong.Bind(std))
	command, err := parser.Parse(args)
	if err != nil {
		err = usageError{err}
	} else {
		err = command.Run()
	}
	if err == nil || errors.Is(err, syscall.EPIPE) {
		return 0
	}
	_, _ = fmt.Fprintln(std.err, "chorus:", err)
	if errors.As(err, new(usageError)) {
		return exitUsage
	}
	return exitFailure
}
