package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chorus/chorus/internal/tinymodel"
)

const madeUpPairs = "review,gist\nThe battery was very great.,Great battery.\nThe screen was very poor.,Poor screen.\n"

// withNoHub makes any look-up of a model by name fail, without a request.
func withNoHub(t *testing.T) {
	t.Setenv("HF_HUB_CACHE", t.TempDir())
	t.Setenv("HF_HUB_OFFLINE", "1")
}

func TestTrainAModelAndWriteWithIt(t *testing.T) {
	withNoHub(t)
	for method, kind := range map[string]string{"unilm": tinymodel.SentenceBERT, "seq2seq": tinymodel.Pegasus} {
		folder := filepath.Join(t.TempDir(), "model")
		pairs := strings.ToLower(madeUpPairs) // the tiny vocabularies have no capitals
		_, said, status := piped(t, pairs, "train", method, "-", "--model", tinymodel.Write(t, kind), "--out", folder,
			"--text", "review", "--summary", "gist", "--steps", "80", "--rate", "0.01")
		if status != 0 || !strings.Contains(said, "step 80/80  loss 0.") || strings.Contains(said, "Token weights") != (method == "unilm") {
			t.Fatalf("train %s exited %d: %s", method, status, said)
		}
		for format, want := range map[string]string{
			"text": "generated from row 2", "jsonl": `"generated":true,"supported_by":[{`, "csv": ",supported_by,",
		} {
			out, said, _ := piped(t, "text\nthe screen was very poor.\n", "summarize", "-", "--input-format", "csv", "--method", method, "--model", folder, "--format", format)
			if !strings.Contains(strings.ToLower(out), "poor screen.") || !strings.Contains(out, want) {
				t.Errorf("--method %s --format %s wrote %s%s", method, format, out, said)
			}
		}
		if out, said, status := piped(t, madeUpCases, "eval", "-", "--method", "lead,hybrid:model="+strings.ReplaceAll(folder, ",", `\,`)); status != 0 || !strings.Contains(out, "hybrid") {
			t.Errorf("eval exited %d: %s", status, said)
		}
	}
}

func TestTransformersReadSentimentAndMeaning(t *testing.T) {
	withNoHub(t)
	list := func(flags ...string) string {
		out, said, status := piped(t, madeUpPairs+"The price is good and it lasts.,x\n", append([]string{"sentences", "-", "--text", "review", "--method", "lexrank", "--format", "jsonl"}, flags...)...)
		if status != 0 || strings.Count(out, "\n") != 3 {
			t.Fatalf("%v exited %d: %s%s", flags, status, out, said)
		}
		return out
	}
	plain := list()
	if list("--sentiment-model", tinymodel.Write(t, tinymodel.DistilBERT)) == plain {
		t.Error("--sentiment-model changed nothing")
	}
	if list("--similarity", "embedding", "--model", tinymodel.Write(t, tinymodel.SentenceBERT)) == plain {
		t.Error("--similarity embedding changed nothing")
	}
}

func TestNeuralMistakesAreExplained(t *testing.T) {
	withNoHub(t)
	t5, folder := tinymodel.Write(t, tinymodel.T5), filepath.Join(t.TempDir(), "model")
	for _, c := range []struct {
		args   string
		status int
		want   string
	}{
		{"summarize - --method unilm", exitUsage, "needs --model"},
		{"summarize - --method unilm --model T5", exitFailure, "not a UniLM"},
		{"summarize - --method hybrid", exitFailure, "facebook/bart-large-cnn"},
		{"summarize - --method hybrid --beams 99", exitUsage, "--beams must be"},
		{"summarize - --sentiment-model T5", exitFailure, "needs a BERT"},
		{"summarize - --method hybrid --model T5 --device cuda", exitFailure, "GPU"},
		{"train seq2seq - --model T5 --out FOLDER", exitFailure, "name two of review, gist"},
		{"train seq2seq - --model T5 --out FOLDER --text review --summary gist", exitFailure, "row 4"},
		{"train seq2seq - --model T5 --out FOLDER --rate 2", exitUsage, "learning rate"},
	} {
		args := strings.Fields(c.args)
		for i := range args {
			args[i] = strings.NewReplacer("T5", t5, "FOLDER", folder).Replace(args[i])
		}
		t.Setenv("CUDA_VISIBLE_DEVICES", "")
		if _, said, status := piped(t, madeUpPairs+"It has no gist.,\n", args...); status != c.status || !strings.Contains(said, c.want) {
			t.Errorf("%s exited %d with %q, want %d and %q", c.args, status, said, c.status, c.want)
		}
	}
	if _, err := os.Stat(folder); err == nil {
		t.Error("a training that could not start left a folder")
	}
}
