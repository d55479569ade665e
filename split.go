package chorus

import (
	"context"
	"encoding/json"
	"iter"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/record"
)

// Sample is the first step of a job that is split among machines, as on Spark. Each
// is given the same Options, with a RatingScale, and the result is that of one Stream:
//
//  1. Sample reads each share of the documents.
//  2. [Summarizer.Plan] finds the themes of the whole job in all the samples.
//  3. [Summarizer.Part] summarizes each share of whole groups, and counts it on that codebook.
//  4. [Summarizer.Overall] joins the parts.
//
// What passes between the steps is JSON that only the same release of chorus reads.
func (s *Summarizer) Sample(ctx context.Context, documents iter.Seq2[Document, error]) (json.RawMessage, error) {
	sampler := record.NewSampler()
	if _, err := s.gather(ctx, sampler.Add, documents); err != nil {
		return nil, err
	}
	return json.Marshal(sampler)
}

// Plan returns the codebook of a split job, and a first part for Overall, which holds the quotes.
func (s *Summarizer) Plan(ctx context.Context, samples iter.Seq2[json.RawMessage, error]) (codebook, part json.RawMessage, err error) {
	return s.engine.PlanParts(ctx, samples, opinion.Scale(s.opts.RatingScale).Upright())
}

// Part is Stream for some of a split job's groups. It returns their counts, for Overall.
func (s *Summarizer) Part(ctx context.Context, codebook json.RawMessage, documents iter.Seq2[Document, error], emit func(Summary) error) (json.RawMessage, error) {
	in := record.NewInput(s.engine.Budget, s.opts.Workers)
	defer in.Close()
	if _, err := s.gather(ctx, in.Add, documents); err != nil {
		return nil, err
	}
	return s.engine.RunPart(ctx, in, codebook, s.output(emit))
}

// Overall returns the summary of all the parts of a split job, which may come in any order.
func (s *Summarizer) Overall(codebook json.RawMessage, parts iter.Seq2[json.RawMessage, error]) (*Summary, error) {
	return overallOf(s.engine.JoinParts(codebook, parts))
}
