package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/chorus/chorus/internal/spark"
)

type sparkCommand struct {
	spark.Job
	Print    bool `group:"Spark" help:"Print the spark-submit command, for a scheduler, and run nothing. The files that it names are kept in your cache folder."`
	SparkLog bool `group:"Spark" help:"Show Spark's own log on standard error."`
	Quiet    bool `short:"q" group:"Spark" help:"Print only errors on standard error."`
}

func (sparkCommand) Help() string {
	return `Spark reads the rows and shuffles them by product; this binary is shipped to the
executors and summarizes them. --memory (default 512MB) and --workers (default 1)
are for each of Spark's tasks. Sentences cite the --id column instead of rows.

Examples:

  chorus spark reviews.parquet --id review_id --out summaries
  chorus spark s3a://shop/reviews/ --master yarn --out s3a://shop/summaries -- --num-executors 50`
}

func (c *sparkCommand) Run(ctx context.Context, std streams) error {
	if err := c.Check(); err != nil {
		return usageError{err}
	}
	if err := checkOptions(c.Options); err != nil {
		return err
	}
	if c.Print {
		return c.print(std)
	}
	log := io.Discard
	if c.SparkLog {
		log = std.err
	}
	return c.Job.Run(ctx, func(line string) { std.say(c.Quiet, line) }, log)
}

func (c *sparkCommand) print(std streams) error {
	cache, err := os.UserCacheDir()
	if err != nil {
		return err
	}
	parent := filepath.Join(cache, "chorus", "spark")
	if err := os.MkdirAll(parent, 0o755); err != nil {
		return err
	}
	// A folder of its own keeps the command as it is when chorus is upgraded.
	folder, err := os.MkdirTemp(parent, "job-")
	if err != nil {
		return err
	}
	command, err := c.Command(folder)
	if err != nil {
		_ = os.RemoveAll(folder)
		return err
	}
	_, err = fmt.Fprintln(std.out, spark.ShellLine(command))
	return err
}

// sparkWorkerCommand is what the executors run.
type sparkWorkerCommand struct {
	Step string `arg:""`
	Task string `arg:""`
}

func (c *sparkWorkerCommand) Run(ctx context.Context, std streams) error {
	task, err := spark.DecodeTask(c.Task)
	if err != nil {
		return err
	}
	limitThreads(task.Options.Workers)
	limitMemory(&task.Options)
	if spark.NeedsModels(c.Step) {
		if err := newModelLoader(std, true).load(ctx, &task.Options); err != nil {
			return err
		}
	}
	return task.Work(ctx, c.Step, std.in, std.out)
}
