package neural

import (
	"context"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chorus/chorus/internal/tinymodel"
)

var storeFormat = flag.Bool("store-format", false, "add a half-done training in today's format to testdata")

// Each folder in testdata/formats is a training that a release stopped ten steps from its end.
func TestEveryReleasedFormatRunsAndResumes(t *testing.T) {
	const steps, stoppedAt = 150, 140
	formats := must(filepath.Abs("testdata/formats"))(t)
	training := tinyTraining(t, tinymodel.SentenceBERT)
	t.Chdir(training.Model) // the folder records the name that the model was given by
	training.Model, training.Steps, training.Batch, training.Rate = ".", steps, 6, 0.005
	if *storeFormat {
		ctx, interrupt := context.WithCancel(t.Context())
		training.Folder, training.Stepped = filepath.Join(formats, version), func(p Progress) {
			if p.Step == stoppedAt-1 {
				interrupt()
			}
		}
		if err := Train(ctx, training); !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
	}
	writesWhatItLearned := func() {
		g := must(LoadGenerator(t.Context(), training.Folder, GeneratorOptions{}))(t)
		defer g.Close()
		for _, example := range training.Examples {
			if got := must(g.Generate(t.Context(), example.Text, 0))(t); !strings.EqualFold(got, example.Summaries[0]) {
				t.Errorf("%q gave %q", example.Text, got)
			}
		}
	}
	must(os.Stat(filepath.Join(formats, version)))(t)
	for _, format := range must(os.ReadDir(formats))(t) {
		training.Folder = t.TempDir()
		if err := os.CopyFS(training.Folder, os.DirFS(filepath.Join(formats, format.Name()))); err != nil {
			t.Fatal(err)
		}
		writesWhatItLearned()
		taken := 0
		training.Stepped = func(Progress) { taken++ }
		if mustTrain(t, training); taken != steps-stoppedAt {
			t.Errorf("format %s took %d more steps", format.Name(), taken)
		}
		writesWhatItLearned()
	}
}
