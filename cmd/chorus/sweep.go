package main

import (
	"cmp"
	"context"
	"errors"
	"io"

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
	const method = "ecpe-textrank"
	if c.Method = cmp.Or(c.Method, method); c.Method != method || c.SentimentWeight != nil || c.TopicWeight != nil {
		return usageError{errors.New("a sweep sets the method, " + method + ", and its weights; shape the grid with --step, --max-a and --max-b")}
	}
	a, errA := eval.Steps(c.Step, c.MaxA)
	b, errB := eval.Steps(c.Step, c.MaxB)
	if err := cmp.Or(errA, errB); err != nil {
		return usageError{err}
	}
	if err := checkOptions(c.Options); err != nil {
		return err
	}
	return c.run(std, []string{c.Set}, c.Heatmap, func(protocol eval.Protocol, heatMap io.Writer) (finding, error) {
		set, err := eval.ReadSet(c.Set, std.in)
		if err != nil {
			return finding{}, err
		}
		if err := newModelLoader(std, c.Quiet).load(ctx, &c.Options); err != nil {
			return finding{}, err
		}
		grid, err := eval.Sweep(ctx, set, c.Options, protocol, a, b)
		if err != nil {
			return finding{}, err
		}
		_, err = heatMap.Write(grid.HeatMap(c.Statistic))
		return finding{grid, grid.Tables(c.Statistic)}, err
	})
}
