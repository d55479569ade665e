package neural

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/safetensors"
	"github.com/chorus/chorus/internal/tinymodel"
	"github.com/chorus/chorus/neural/internal/transformer"
)

var _ = chorus.Models{Sentiment: (*Classifier)(nil), Embedder: (*Embedder)(nil), Generator: (*Generator)(nil)}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func TestBadModelsAreExplained(t *testing.T) {
	replace := func(file, content string) func(string) error {
		return func(folder string) error { return os.WriteFile(filepath.Join(folder, file), []byte(content), 0o600) }
	}
	remove := func(file string) func(string) error {
		return func(folder string) error { return os.Remove(filepath.Join(folder, file)) }
	}
	for want, damage := range map[string]func(folder string) error{
		"config.json":          remove(configFile),
		"tokenizer.json":       remove(tokenizerFile),
		"must be in that file": remove(weightsFile),
		`its type is "gpt2"`:   replace(configFile, `{"model_type": "gpt2"}`),
		"layers, heads":        replace(configFile, `{"model_type": "t5"}`),
		"gives the width 8":    replace(configFile, `{"model_type": "t5", "d_model": 8, "num_layers": 2, "num_heads": 2}`),
		"lack encoder.block.2": replace(configFile, `{"model_type": "t5", "d_model": 32, "num_layers": 3, "num_heads": 2}`),
		"cut short":            func(folder string) error { return os.Truncate(filepath.Join(folder, weightsFile), 9000) },
		`it is in format "later"`: func(folder string) error {
			return safetensors.Save(filepath.Join(folder, weightsFile), nil, map[string]string{versionKey: "later"})
		},
	} {
		folder := tinymodel.Write(t, tinymodel.T5)
		if err := damage(folder); err != nil {
			t.Fatal(err)
		}
		_, err := LoadGenerator(t.Context(), folder, GeneratorOptions{})
		wantError(t, err, want)
	}
}

func TestModelsForOtherJobsAreExplained(t *testing.T) {
	bert, t5 := tinymodel.Write(t, tinymodel.BERT), tinymodel.Write(t, tinymodel.T5)
	_, err := LoadGenerator(t.Context(), bert, GeneratorOptions{})
	wantError(t, err, "chorus train unilm")
	_, err = LoadClassifier(t.Context(), bert, Options{})
	wantError(t, err, "not made for this job")
	_, err = LoadEmbedder(t.Context(), t5, Options{})
	wantError(t, err, "needs a BERT")
	_, err = LoadEmbedder(t.Context(), bert, Options{Device: "tpu"})
	wantError(t, err, "choose cpu or cuda")
}

func TestTooLittleMemoryIsExplained(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(2e9))
	wantError(t, checkMemory(3e9), "needs about 3000 MB")
	if err := checkMemory(1e6); err != nil {
		t.Error(err)
	}
}

func TestGeneratorKeepsToItsWindowAndLength(t *testing.T) {
	g := must(LoadGenerator(t.Context(), tinymodel.Write(t, tinymodel.T5), GeneratorOptions{}))(t)
	defer g.Close()
	fits := strings.Repeat("good ", tinymodel.Positions-1)
	if !g.Fits(fits) || g.Fits(fits+"bad") {
		t.Error("the window is not the model's positions")
	}
	_, err := g.Generate(t.Context(), fits+"bad", 0)
	wantError(t, err, "reads at most 64")

	s := g.style
	s.MinLength, s.MaxLength, s.NoRepeat = 40, 1000, 2
	summary := must(g.write(t.Context(), g.encode(fits), s))(t)
	if len(summary) < s.MinLength || len(summary) > tinymodel.Positions || longestRepeat(summary) >= s.NoRepeat {
		t.Errorf("%v breaks a limit", summary)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := g.Generate(stopped, "good", 0); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after the context ended", err)
	}
}

func TestEightBitWeightsStayClose(t *testing.T) {
	folder := tinymodel.Write(t, tinymodel.BART)
	first := func(exact bool) [][]float32 {
		g := must(LoadGenerator(t.Context(), folder, GeneratorOptions{Float32: exact}))(t)
		defer g.Close()
		session := must(g.decoder.Start(g.encode("the battery is good"), 1))(t)
		defer session.Close()
		return must(session.Next([]int{0}, []int32{g.style.Start}))(t)
	}
	rounded, exact := first(false), first(true)
	if near(t, "log-probability", rounded, exact, 0.25); reflect.DeepEqual(rounded, exact) {
		t.Error("nothing was rounded")
	}
}

func TestBeamSearchFindsWhatGreedyMisses(t *testing.T) {
	const start, likely, sound, end = 0, 1, 2, 3
	after := map[int32][]float64{start: {0, 0.6, 0.4, 0}, likely: {0.3, 0.1, 0.2, 0.4}, sound: {0.05, 0.03, 0.02, 0.9}}
	next := func(_ []int, tokens []int32) (scores [][]float32, _ error) {
		for _, token := range tokens {
			var row []float32
			for _, p := range after[token] {
				row = append(row, float32(math.Log(p)))
			}
			scores = append(scores, row)
		}
		return scores, nil
	}
	for beams, want := range map[int][]int32{1: {start, likely, end}, 2: {start, sound, end}} {
		if got := must(search(t.Context(), next, style{Beams: beams, MaxLength: 9, end: end}))(t); !slices.Equal(got, want) {
			t.Errorf("%d beams found %v, want %v", beams, got, want)
		}
	}
}

func TestIntegrateFindsASharpTurn(t *testing.T) {
	// One token turns the probability within a thousandth of the path, and the other adds a straight line.
	turn := func(at float64) float64 { return 1 / (1 + math.Exp(-2000*(at-0.3141))) }
	evaluations := 0
	got := must(integrate(func(at []float64) (points []transformer.PathPoint, _ error) {
		for _, a := range at {
			points = append(points, transformer.PathPoint{Probability: 0.7*turn(a) + 0.2*a, Slopes: []float64{1400 * turn(a) * (1 - turn(a)), 0.2}})
		}
		evaluations += len(at)
		return points, nil
	}))(t)
	if math.Abs(got[0]-0.7)+math.Abs(got[1]-0.2) > Completeness || evaluations > 50 {
		t.Errorf("got %v after %d evaluations, want [0.7 0.2]", got, evaluations)
	}
}

func TestAttributionsAreComplete(t *testing.T) {
	c := must(LoadClassifier(t.Context(), tinymodel.Write(t, tinymodel.DistilBERT), Options{}))(t)
	defer c.Close()
	texts := []string{"The charging is poor!", "", "great screen"}
	scores, attributions := must(c.Sentiment(t.Context(), texts))(t), must(c.Attribute(t.Context(), texts))(t)
	for i, want := range []string{"The|charging|is|poor|!", "", "great|screen"} {
		class, sum := c.classesOn(scores[i]), 0.0
		var words []string
		for _, word := range attributions[i] {
			words, sum = append(words, texts[i][word.Start:word.End]), sum+word.Value
		}
		baseline := must(c.classifier.AlongPath(c.model.idsOf(texts)[i], class, []float64{0}))(t)[0].Probability
		if rise := (1+math.Abs(scores[i]))/2 - baseline; strings.Join(words, "|") != want || math.Abs(sum-rise) > Completeness {
			t.Errorf("%q sum to %.4f, want %q summing to %.4f", words, sum, want, rise)
		}
	}
}

func TestEmbeddingsReadEverythingInAnyOrder(t *testing.T) {
	folder := tinymodel.Write(t, tinymodel.SentenceBERT)
	embed := func(workers int, texts []string) [][]float32 {
		e := must(LoadEmbedder(t.Context(), folder, Options{Workers: workers}))(t)
		defer e.Close()
		return must(e.Embed(t.Context(), texts))(t)
	}
	long := strings.Repeat("good ", 3*tinymodel.Positions)
	texts := []string{long + "screen", long + "price", "", "bad"}
	for i := range 60 {
		texts = append(texts, strings.Repeat("very ", i)+"poor")
	}
	forward := embed(1, texts)
	slices.Reverse(texts)
	backward := embed(3, texts)
	if slices.Reverse(backward); !reflect.DeepEqual(forward, backward) {
		t.Error("the vectors depend on the order or the workers")
	}
	if slices.Equal(forward[0], forward[1]) {
		t.Error("the end of a long text was not read")
	}
}
