package neural

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/safetensors"
	"github.com/chorus/chorus/internal/tinymodel"
)

func madeUpExamples() (examples []Example) {
	for _, thing := range []string{"battery", "screen", "price"} {
		for _, verdict := range []string{"great", "poor"} {
			examples = append(examples, Example{fmt.Sprintf("the %s was very %s", thing, verdict), []string{verdict + " " + thing + "."}})
		}
	}
	return examples
}

func tinyTraining(t *testing.T, kind string) Training {
	return Training{
		Model: tinymodel.Write(t, kind), UniLM: strings.Contains(kind, "bert"), Folder: t.TempDir(),
		Examples: madeUpExamples(), Weighted: true, Beta: 1, Steps: 8, Batch: 5, Rate: 0.01,
	}
}

func mustTrain(t *testing.T, training Training) []byte {
	t.Helper()
	if err := Train(t.Context(), training); err != nil {
		t.Fatal(err)
	}
	return must(os.ReadFile(filepath.Join(training.Folder, weightsFile)))(t)
}

func TestTrainedModelsWriteWhatTheyLearned(t *testing.T) {
	for _, kind := range []string{tinymodel.SentenceBERT, tinymodel.DistilBERT, tinymodel.RoBERTa, tinymodel.BART, tinymodel.T5} {
		t.Run(kind, func(t *testing.T) {
			training, devScore := tinyTraining(t, kind), 0.0
			training.Steps, training.Batch, training.Rate, training.Dev = 150, 6, 0.005, training.Examples
			training.Stepped = func(p Progress) { devScore = p.DevRouge1 }
			if mustTrain(t, training); devScore != 1 {
				t.Errorf("the dev score is %.2f", devScore)
			}
			g := must(LoadGenerator(t.Context(), training.Folder, GeneratorOptions{}))(t)
			defer g.Close()
			for _, example := range training.Examples {
				if got := must(g.Generate(t.Context(), example.Text, 0))(t); !strings.EqualFold(got, example.Summaries[0]) {
					t.Errorf("%q gave %q", example.Text, got)
				}
			}
		})
	}
}

func TestResumingGivesTheSameBytes(t *testing.T) {
	training := tinyTraining(t, tinymodel.SentenceBERT)
	training.Workers, training.CheckpointSteps, training.Batch = 1, 3, 12
	for range 3 {
		training.Examples = append(training.Examples, madeUpExamples()...)
	}
	// A copy of the folder in mid-run is what a kill would leave.
	killed := filepath.Join(t.TempDir(), "killed")
	draft := filepath.Join(killed, ".chorus-half.tmp")
	training.Stepped = func(p Progress) {
		if p.Step == 5 {
			err := errors.Join(os.CopyFS(killed, os.DirFS(training.Folder)), os.WriteFile(draft, []byte("half"), 0o600))
			if err != nil {
				t.Error(err)
			}
		}
	}
	want := mustTrain(t, training)

	ctx, interrupt := context.WithCancel(t.Context())
	training.Folder, training.Stepped = t.TempDir(), func(Progress) { interrupt() }
	if err := Train(ctx, training); !errors.Is(err, context.Canceled) {
		t.Fatalf("an interrupted training returned %v", err)
	}
	interrupted := training.Folder
	training.Workers, training.Stepped = 3, nil
	for _, resumed := range []struct {
		folder string
		done   int
	}{{killed, 3}, {interrupted, 2}, {interrupted, 8}} {
		training.Folder, training.Started = resumed.folder, func(p Plan) {
			if p.Done != resumed.done {
				t.Errorf("resumed after step %d, want %d", p.Done, resumed.done)
			}
		}
		if !bytes.Equal(mustTrain(t, training), want) {
			t.Errorf("resuming after step %d gave other weights", resumed.done)
		}
	}
	if _, err := os.Stat(draft); err == nil {
		t.Error("the half-written checkpoint is still there")
	}
}

func TestTrainingNeverWritesOverOtherWork(t *testing.T) {
	training := tinyTraining(t, tinymodel.T5)
	before := mustTrain(t, training)
	other := training
	other.Seed++
	wantError(t, Train(t.Context(), other), "other data or settings")
	other.Folder = other.Model
	wantError(t, Train(t.Context(), other), "holds other files")
	other.Folder, other.UniLM = t.TempDir(), true
	wantError(t, Train(t.Context(), other), "train it as seq2seq")
	other.UniLM, other.Examples = false, nil
	wantError(t, Train(t.Context(), other), "no text with a summary")

	second := training
	training.Started = func(Plan) { wantError(t, Train(t.Context(), second), "another training") }
	if !bytes.Equal(mustTrain(t, training), before) {
		t.Error("the model was changed")
	}
}

func TestLongExamplesAreCutAndCounted(t *testing.T) {
	training, plan := tinyTraining(t, tinymodel.BERT), Plan{}
	long := strings.Repeat("good ", 2*tinymodel.Positions)
	training.Examples = append(training.Examples, Example{long, []string{long, "good"}})
	training.Started = func(p Plan) { plan = p }
	if mustTrain(t, training); plan.Pairs != 8 || plan.CutTexts != 2 || plan.CutSummaries != 1 || plan.Window+plan.SummaryWindow != tinymodel.Positions {
		t.Errorf("the plan is %+v", plan)
	}
}

// fixedSentiment gives every sentence the score -0.6, and its first two bytes twice the attribution of its last three.
type fixedSentiment struct{ chorus.SentimentModel }

func (fixedSentiment) Sentiment(_ context.Context, texts []string) (scores []float64, _ error) {
	for range texts {
		scores = append(scores, -0.6)
	}
	return scores, nil
}

func (fixedSentiment) Attribute(_ context.Context, texts []string) (all [][]chorus.Attribution, _ error) {
	for _, text := range texts {
		all = append(all, []chorus.Attribution{{Start: 0, End: 2, Value: 0.4}, {Start: len(text) - 3, End: len(text) - 1, Value: -0.2}})
	}
	return all, nil
}

func lambdas(t *testing.T, summary string, sentiment chorus.SentimentModel) []float32 {
	training := tinyTraining(t, tinymodel.BERT)
	training.Examples, training.Sentiment, training.Beta, training.Steps = []Example{{"good", []string{summary}}}, sentiment, 2, 1
	mustTrain(t, training)
	file := must(safetensors.Open(filepath.Join(training.Folder, lambdaFile)))(t)
	defer file.Close()
	return must(file.Read("lambda"))(t).Data
}

func TestWeightsFollowThePapersFormula(t *testing.T) {
	var want []float32
	for _, phi := range []float64{1, 0, -0.5, 0, 1, -0.5, 0, 0} { // the last is the end token
		want = append(want, float32(1/(1+math.Exp(-(phi+2*0.8)))))
	}
	near(t, "λ", [][]float32{lambdas(t, "Bad battery price. Poor screen!", fixedSentiment{})}, [][]float32{want}, 1e-6)
}

func TestTheBuiltInModelWeighsTheOpinionMost(t *testing.T) {
	// it ' s the screen and battery great . [SEP], where "it" is two pieces
	weights := lambdas(t, "It's the screen and battery great.", nil)
	for i, weight := range weights {
		if great := len(weights) - 3; i != great && weight >= weights[great] {
			t.Errorf("token %d outweighs the opinion in %v", i, weights)
		}
	}
}
