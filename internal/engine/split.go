package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"iter"
	"maps"

	"github.com/chorus/chorus/internal/finding"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/record"
)

// A part is what a step of a split run adds to the overall Result.
type part struct {
	Counts finding.Counts                    `json:",omitzero"`
	Quotes map[opinion.ID][]finding.Sentence `json:",omitempty"`
}

// PlanParts joins encoded record.Sampler values, and returns the Plan of a run that
// is split into parts. Its quotes are a part of their own, as no worker needs them.
func (e *Engine) PlanParts(ctx context.Context, samplers iter.Seq2[json.RawMessage, error], scale opinion.Scale) (codebook, quotes json.RawMessage, err error) {
	if e.Annotator.Reader != nil {
		return nil, nil, errUnread
	}
	all := record.NewSampler()
	for sampler, err := range samplers {
		if err = cmp.Or(err, all.Join(sampler)); err != nil {
			return nil, nil, err
		}
	}
	plan, err := e.plan(ctx, all.Sample(), scale, e.Annotator.CountsOpinions())
	if err != nil {
		return nil, nil, err
	}
	if codebook, err = json.Marshal(plan); err != nil {
		return nil, nil, err
	}
	quotes, err = json.Marshal(part{Quotes: plan.Quotes})
	return codebook, quotes, err
}

// RunPart is Run for some of the groups. It returns their part.
func (e *Engine) RunPart(ctx context.Context, in *record.Input, codebook json.RawMessage, out Output) (json.RawMessage, error) {
	if e.Annotator.Reader != nil {
		return nil, errUnread
	}
	var plan Plan
	_, err := in.Finish(ctx)
	if err = cmp.Or(err, json.Unmarshal(codebook, &plan)); err != nil {
		return nil, err
	}
	total, err := e.runGroups(ctx, in, e.open(&plan), out)
	if err != nil {
		return nil, err
	}
	return json.Marshal(part{Counts: *total})
}

// JoinParts returns the Result of all the groups of a run.
func (e *Engine) JoinParts(codebook json.RawMessage, parts iter.Seq2[json.RawMessage, error]) (*Result, error) {
	var plan Plan
	if err := json.Unmarshal(codebook, &plan); err != nil {
		return nil, err
	}
	total, quotes := &finding.Counts{}, map[opinion.ID][]finding.Sentence{}
	for encoded, err := range parts {
		var p part
		if err = cmp.Or(err, json.Unmarshal(encoded, &p)); err != nil {
			return nil, err
		}
		total.Add(&p.Counts)
		maps.Copy(quotes, p.Quotes)
	}
	return e.newResult(plan.Scale, e.open(&plan).book, total, quotes), nil
}
