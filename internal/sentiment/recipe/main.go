// Command recipe rebuilds the built-in sentiment model and prints its accuracy
// on the sets that it is not trained on. Run it with `make sentiment-model`.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"path/filepath"
	"runtime"

	"github.com/chorus/chorus/internal/sentiment"
)

var (
	epochs = 4
	// reviewsPerSide keeps the largest files from drowning the rest.
	reviewsPerSide = 5000
	madeUpPerSide  = 20000
	feltPerSide    = 8000
)

var reviewFiles = []string{
	"airline-lounges", "amazon-devices", "amazon-headphones", "amazon-instruments", "app-social", "app-uber",
	"clothing", "hotels", "icecream", "mcdonalds", "restaurants-zomato",
}

type labelledSet struct {
	name  string
	label labeller
}

// heldOut is never trained on. The neutral band is set on the first.
var heldOut = []labelledSet{
	{"semeval14-laptops.train", byAspects},
	{"huliu.all", byLabel},
	{"semeval14-restaurants.train", byAspects},
	{"sst2.dev", byLabel},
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
	sources, err := trainingSources(data)
	if err != nil {
		return err
	}
	workers := runtime.GOMAXPROCS(0)
	network, err := sentiment.Train(ctx, sources, sentiment.Training{Epochs: epochs, Workers: workers})
	if err != nil {
		return err
	}
	for i, set := range heldOut {
		source, err := set.read(data, sentiment.Labelled)
		if err == nil && i == 0 {
			err = network.FitBand(ctx, source, workers)
		}
		if err != nil {
			return err
		}
		m, err := network.Measure(ctx, source, workers)
		if err != nil {
			return err
		}
		fmt.Printf("%-28s by sign %.1f%% of %d; three-way %.1f%%; negative, neutral, positive: %v of %v\n",
			set.name, 100*m.Accuracy(), m.Polar(), 100*m.ThreeWay(), m.Banded, m.Examples)
	}
	return network.Save(out)
}

func (s labelledSet) read(data string, kind sentiment.Kind) (sentiment.Source, error) {
	examples, err := readLabelled(filepath.Join(data, "labels", s.name+".jsonl"), s.label)
	return sentiment.Source{Kind: kind, Examples: examples}, err
}

func trainingSources(data string) ([]sentiment.Source, error) {
	var sources []sentiment.Source
	for _, name := range reviewFiles {
		examples, err := readReviews(filepath.Join(data, "reviews", name+".csv.gz"))
		if err != nil {
			return nil, err
		}
		sources = append(sources, sentiment.Source{Kind: sentiment.Rated, Examples: examples, Most: reviewsPerSide})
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
	examples, err := madeUp(epochs * madeUpPerSide)
	return append(sources, films, felt, sentiment.Source{Kind: sentiment.Labelled, Examples: examples, Most: madeUpPerSide}), err
}
