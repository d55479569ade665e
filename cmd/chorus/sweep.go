package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/google/renameio/v2"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/eval"
)

type sweepCommand struct {
	Set     string  `arg:"" help:"Cases with references, as chorus eval reads them. Use a training or development set."`
	Step    float64 `group:"Grid" default:"0.05" help:"Distance between weights."`
	MaxA    float64 `group:"Grid" default:"1" help:"Largest a, the weight of sentiment."`
	MaxB    float64 `group:"Grid" default:"1" help:"Largest b, the weight of topics."`
	Heatmap string  `group:"Output" placeholder:"FILE" help:"Also draw the grid as an SVG heat map."`
	experimenting
}

func (c *sweepCommand) Run(ctx context.Context, std streams) error {
	protocol, err := c.protocol()
	if err != nil {
		return err
	}
	const method = "ecpe-textrank"
	if c.Method = cmp.Or(c.Method, method); c.Method != method || c.SentimentWeight != nil || c.TopicWeight != nil {
		return usageError{errors.New("a sweep sets the method, " + method + ", and its weights; shape the grid with --step, --max-a and --max-b")}
	}
	a, errA := eval.Steps(c.Step, c.MaxA)
	b, errB := eval.Steps(c.Step, c.MaxB)
	_, err = chorus.New(c.Options)
	if err = cmp.Or(errA, errB, err); err != nil {
		return usageError{err}
	}
	set, err := eval.ReadSet(c.Set, std.in)
	if err != nil {
		return err
	}
	grid, err := eval.Sweep(ctx, set, c.Options, protocol, a, b)
	if err != nil {
		return err
	}
	if c.Heatmap != "" {
		if err := renameio.WriteFile(c.Heatmap, grid.HeatMap(c.Statistic), 0o666); err != nil {
			return err
		}
	}
	return c.write(std.out, grid, grid.Tables(c.Statistic))
}
