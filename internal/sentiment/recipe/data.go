package main

import (
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/chorus/chorus/internal/sentiment"
)

// readReviews reads a gzipped file of product, rating and text, without its repeats.
func readReviews(path string) ([]sentiment.Example, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	rows, err := csv.NewReader(unzipped).ReadAll()
	if err != nil {
		return nil, err
	}
	var examples []sentiment.Example
	seen := map[string]bool{}
	for _, row := range rows[1:] {
		if stars, err := strconv.ParseFloat(row[1], 32); err == nil && !seen[row[2]] {
			seen[row[2]] = true
			examples = append(examples, sentiment.Example{Text: row[2], Value: float32(stars-3) / 2})
		}
	}
	return examples, nil
}

// A record is a line of any of the labelled sets.
type record struct {
	Text, Label         string
	Labels              []string
	Aspects, Categories []struct{ Polarity string }
}

// A labeller makes an example of a record, or declines.
type labeller func(record) (sentiment.Example, bool)

// untokenize undoes the splitting of contractions in SST and in Hu & Liu.
var untokenize = strings.NewReplacer(" n't", "n't", " 's", "'s", " 'm", "'m", " 're", "'re", " 've", "'ve", " 'll", "'ll", " 'd", "'d")

func readLabelled(path string, label labeller) ([]sentiment.Example, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var examples []sentiment.Example
	for lines := json.NewDecoder(file); ; {
		var r record
		if err := lines.Decode(&r); errors.Is(err, io.EOF) {
			return examples, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if example, ok := label(r); ok {
			example.Text = untokenize.Replace(r.Text)
			examples = append(examples, example)
		}
	}
}

func byLabel(r record) (sentiment.Example, bool) {
	side := slices.Index([]string{"negative", "neutral", "positive"}, r.Label)
	return sentiment.Example{Value: float32(side - 1)}, side >= 0
}

// byAspects takes a SemEval sentence whose aspects and categories all have one polarity.
func byAspects(r record) (sentiment.Example, bool) {
	marks := slices.Compact(slices.Concat(r.Aspects, r.Categories))
	if len(marks) != 1 {
		return sentiment.Example{}, false
	}
	return byLabel(record{Label: marks[0].Polarity})
}

// byEmotions folds GoEmotions' 27 emotions into ours, and takes a side where they agree on one.
func byEmotions(r record) (sentiment.Example, bool) {
	var example sentiment.Example
	feel := func(emotion sentiment.Emotion, value float32) {
		example.Emotions, example.Value = append(example.Emotions, emotion), example.Value+value
	}
	for _, label := range r.Labels {
		switch label {
		case "joy", "love", "excitement":
			feel(sentiment.Joy, 1)
		case "gratitude":
			feel(sentiment.Gratitude, 1)
		case "anger", "annoyance":
			feel(sentiment.Anger, -1)
		case "disappointment", "sadness":
			feel(sentiment.Disappointment, -1)
		case "disgust":
			feel(sentiment.Disgust, -1)
		case "fear", "nervousness":
			feel(sentiment.Worry, -1)
		case "admiration":
			example.Value++
		case "disapproval":
			example.Value--
		}
	}
	example.Value = max(-1, min(1, example.Value))
	return example, true
}
