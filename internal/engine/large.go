package engine

import (
	"context"
	"fmt"

	"github.com/chorus/chorus/internal/record"
)

// summarizeLarge finds a group's themes, points and sentences in its sample, and counts all of it.
func (e *Engine) summarizeLarge(ctx context.Context, plan *Plan, large *record.LargeGroup, moreEvidence func(*Result) error) (*Result, error) {
	var sample group
	for records, err := range large.Batches(ctx, e.Budget) {
		if err != nil {
			return nil, err
		}
		if sample.batch == nil {
			var read []group
			if read, err = e.readGroups(ctx, plan, records); err == nil {
				sample = read[0]
			}
		} else {
			err = e.countAlso(ctx, sample, records, moreEvidence)
		}
		if err != nil {
			return nil, err
		}
	}
	sampled, all := len(sample.records), sample.counts.Records()
	sample.counts.Duplicates = large.Duplicates
	result, err := e.describe(ctx, sample)
	if err == nil && sampled < all {
		note := fmt.Sprintf("This group is too large for %dMB of memory, so its sentences, points and themes come from a sample of %d of its %d records. "+
			"Its counts are of them all.", e.Budget.Memory>>20, sampled, all)
		if e.Chooser.Evidence && moreEvidence == nil {
			note += " Only the sample's records are listed."
		}
		result.Notes = append(result.Notes, note)
	}
	return result, err
}

// countAlso adds to a sample's counts more of its group's records, on the same codebook.
func (e *Engine) countAlso(ctx context.Context, sample group, records []record.Record, moreEvidence func(*Result) error) error {
	b, err := e.Annotator.annotate(ctx, records, sample.scale, sample.book)
	if err != nil {
		return err
	}
	more := group{b, sample.book, e.Annotator.count(b)}
	if sample.counts.Add(more.counts); !e.Chooser.Evidence || moreEvidence == nil {
		return nil
	}
	result, err := e.Chooser.moreEvidence(ctx, more)
	if err != nil {
		return err
	}
	return moreEvidence(result)
}
