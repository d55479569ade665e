package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/chorus/chorus/internal/sentiment"
)

// heldOut is never trained on.
var heldOut = []labelledSet{
	{"semeval14-laptops.train", byAspects},
	{"huliu.all", byLabel},
	{"semeval14-restaurants.train", byAspects},
	{"sst2.dev", byLabel},
}

// report prints the figures of docs/sentiment.md.
func report(ctx context.Context, network *sentiment.Network, data string, workers int) error {
	for _, set := range heldOut {
		source, err := set.read(data, sentiment.Labelled)
		if err != nil {
			return err
		}
		m, err := network.Measure(ctx, source, workers)
		if err != nil {
			return err
		}
		fmt.Printf("%-28s by sign %.1f%%, three-way %.1f%%; with the band %d/%d negative, %d/%d neutral, %d/%d positive\n",
			set.name, 100*m.Accuracy(), 100*m.ThreeWay(),
			m.Negative.Banded, m.Negative.Examples, m.Neutral.Banded, m.Neutral.Examples, m.Positive.Banded, m.Positive.Examples)
	}
	return reportEmotions(ctx, network, data, workers)
}

// reportEmotions takes a comment to show an emotion if any of its sentences does.
func reportEmotions(ctx context.Context, network *sentiment.Network, data string, workers int) error {
	source, err := labelledSet{"goemotions.dev", byEmotions}.read(data, sentiment.Felt)
	if err != nil {
		return err
	}
	corpus, err := sentencesOf(ctx, []sentiment.Source{source}, workers)
	if err != nil {
		return err
	}
	readings, err := network.Score(ctx, corpus, sentiment.Spans(corpus), workers)
	if err != nil {
		return err
	}
	for emotion := sentiment.Joy; emotion <= sentiment.Worry; emotion++ {
		var named, labelled, both int
		for i, doc := range corpus.Documents {
			is := slices.Contains(source.Examples[i].Emotions, emotion)
			if is {
				labelled++
			}
			if slices.ContainsFunc(readings[doc.From:doc.To], func(r sentiment.Reading) bool { return r.Emotion == emotion }) {
				if named++; is {
					both++
				}
			}
		}
		fmt.Printf("%-28s right in %d of %d named, out of %d labelled\n", emotion, both, named, labelled)
	}
	return nil
}
