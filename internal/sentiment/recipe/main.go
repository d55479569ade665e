// Command recipe rebuilds the built-in sentiment model and prints its accuracy
// on the sets that it is not trained on. Run it with `make sentiment-model`.
package main

import (
	"context"
	"flag"
	"log"
	"path/filepath"
	"runtime"

	"github.com/chorus/chorus/internal/sentiment"
)

const (
	epochs, teachers = 4, 4
	// An epoch draws at most this many of each side of a source, so that none drowns the rest.
	reviewsPerSide, madeUpPerSide, feltPerSide, factsPerEpoch = 2500, 4000, 8000, 2500
	madeUpPerEmotion                                          = 800
	// factsInBand is the share of unseen facts that the neutral band must hold.
	factsInBand = 0.85
)

var reviewFiles = []string{
	"airline-lounges", "amazon-devices", "amazon-headphones", "amazon-instruments", "app-social", "app-uber",
	"clothing", "hotels", "icecream", "mcdonalds", "restaurants-zomato",
}

type labelledSet struct {
	name  string
	label labeller
}

func main() {
	data := flag.String("data", "../shared/data", "the folder that holds reviews/ and labels/")
	out := flag.String("out", "internal/sentiment", "the folder to write the model into")
	flag.Parse()
	if err := rebuild(context.Background(), *data, *out); err != nil {
		log.Fatal(err)
	}
}

func rebuild(ctx context.Context, data, out string) error {
	workers := runtime.GOMAXPROCS(0)
	g, err := readGrammar(madeUpFiles)
	if err != nil {
		return err
	}
	sources, err := trainingSources(ctx, data, g, workers)
	if err != nil {
		return err
	}
	network, err := sentiment.Train(ctx, sources, sentiment.Training{Mute: subjectWords(g), Epochs: epochs, Teachers: teachers, Workers: workers})
	if err != nil {
		return err
	}
	if err := network.FitBand(ctx, g.facts(), factsInBand, workers); err != nil {
		return err
	}
	if err := network.Save(out); err != nil {
		return err
	}
	return report(ctx, network, data, workers)
}

func (s labelledSet) read(data string, kind sentiment.Kind) (sentiment.Source, error) {
	examples, err := readLabelled(filepath.Join(data, "labels", s.name+".jsonl"), s.label)
	return sentiment.Source{Kind: kind, Examples: examples}, err
}

func trainingSources(ctx context.Context, data string, g grammar, workers int) ([]sentiment.Source, error) {
	var sources []sentiment.Source
	for _, name := range reviewFiles {
		examples, err := readReviews(filepath.Join(data, "reviews", name+".csv.gz"))
		if err != nil {
			return nil, err
		}
		sources = append(sources, sentiment.Source{Kind: sentiment.Rated, Examples: examples, Most: reviewsPerSide})
	}
	corpus, err := sentencesOf(ctx, sources, workers)
	if err != nil {
		return nil, err
	}
	films, err := labelledSet{"sst2.train", byLabel}.read(data, sentiment.Labelled)
	if err != nil {
		return nil, err
	}
	felt, err := labelledSet{"goemotions.train", byEmotions}.read(data, sentiment.Felt)
	if err != nil {
		return nil, err
	}
	felt.Most = feltPerSide
	return append(sources, films, felt,
		sentiment.Source{Kind: sentiment.Labelled, Examples: labelledTexts(corpus, labelsFile)},
		sentiment.Source{Kind: sentiment.Labelled, Examples: labelledTexts(corpus, taughtFile)},
		sentiment.Source{Kind: sentiment.Labelled, Examples: plainSentences(corpus, g), Most: factsPerEpoch},
		sentiment.Source{Kind: sentiment.Labelled, Examples: g.opinions(epochs * madeUpPerSide), Most: madeUpPerSide},
		sentiment.Source{Kind: sentiment.Labelled, Examples: g.written()},
		sentiment.Source{Kind: sentiment.Labelled, Examples: g.drills()},
		sentiment.Source{Kind: sentiment.Felt, Examples: g.feelings(madeUpPerEmotion)},
	), nil
}
