package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/sentiment"
)

// verdicts makes CSV rows from a pattern with places for a verdict and a number.
func verdicts(pattern, good, goodMark, bad, badMark string) (rows []string) {
	for i := range 100 {
		rows = append(rows, fmt.Sprintf(pattern+",%s\n", good, i, goodMark), fmt.Sprintf(pattern+",%s\n", bad, i, badMark))
	}
	return rows
}

func scoreWith(t *testing.T, dir, text string) *float64 {
	t.Helper()
	report, err := chorus.Summarize(t.Context(), []chorus.Document{{Text: text}}, chorus.Options{SentimentModel: dir})
	if err != nil {
		t.Fatal(err)
	}
	return report.Groups[0].Sentences[0].Sentiment
}

func TestTrainSentimentTeachesNewWordsAndLanguages(t *testing.T) {
	const english, greek = "The wax on this board was %s on day %d.", "Το φαγητό ήταν %s την ημέρα %d."
	for _, c := range []struct{ name, header, pattern, good, goodMark, bad, badMark, says string }{
		{"stars", "text,rating", english, "gnarly", "5", "grabby", "1", "Adapted"},
		{"labels", "text,sentiment", english, "gnarly", "Positive", "grabby", "negative", "Adapted"},
		{"Greek", "review,label", greek, "νόστιμο", "1", "άνοστο", "0", "from scratch"},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir, rows := filepath.Join(t.TempDir(), "model"), verdicts(c.pattern, c.good, c.goodMark, c.bad, c.badMark)
			out, errors, status := piped(t, c.header+"\n"+strings.Join(rows, ""), "train", "sentiment", "-", "--out", dir)
			if status != 0 || !strings.Contains(out, c.says) || !strings.Contains(out, "Held-out accuracy: 100.0%") {
				t.Fatalf("exit %d: %s%s", status, out, errors)
			}
			good, bad := scoreWith(t, dir, fmt.Sprintf(c.pattern, c.good, 500)), scoreWith(t, dir, fmt.Sprintf(c.pattern, c.bad, 500))
			if good == nil || bad == nil || *good <= 0 || *bad >= 0 {
				t.Errorf("the model does not tell %q from %q", c.good, c.bad)
			}
			// An adapted model keeps what it knew, and a Greek one does not guess at English.
			if old := scoreWith(t, dir, "The staff were rude."); (old != nil && *old < 0) != (c.pattern == english) {
				t.Errorf("an English complaint scores %v", old)
			}
		})
	}
}

func TestTrainSentimentIgnoresRowOrderAndRepeats(t *testing.T) {
	rows := verdicts("The wax was %s on day %d.", "gnarly", "5", "grabby", "1")
	var files [2][]byte
	for i := range files {
		dir := t.TempDir()
		_, errors, _ := piped(t, "text,rating\n"+strings.Join(rows, ""), "train", "sentiment", "-", "--scratch", "-o", dir, "--workers", fmt.Sprint(i+1))
		var err error
		if files[i], err = os.ReadFile(filepath.Join(dir, sentiment.FileName)); err != nil {
			t.Fatal(err, errors)
		}
		slices.Reverse(rows)
		rows = append(rows, rows[:50]...)
	}
	if !bytes.Equal(files[0], files[1]) {
		t.Error("the two models differ")
	}
}

func TestTrainSentimentRefusesClearlyAndWritesNothing(t *testing.T) {
	rated := "text,rating\n" + strings.Join(verdicts("The wax was %s on day %d.", "fast", "5", "slow", "1"), "")
	for _, c := range []struct {
		input, flags, says string
		status             int
	}{
		{"text\nThe wax was fast on the first day.\n", "", "--rating", exitFailure},
		{strings.ReplaceAll(rated, ",1\n", ",4\n"), "", "200 positive and 0 negative", exitFailure},
		{rated, "--rating-scale 1-3", "outside the scale 1-3", exitFailure},
		{rated, "--label mood", "--label", exitFailure},
		{rated, "--from nowhere", "chorus train sentiment", exitFailure},
		{rated, "--epochs 0", "--epochs", exitUsage},
	} {
		dir := filepath.Join(t.TempDir(), "model")
		_, errors, status := piped(t, c.input, strings.Fields("train sentiment - --out "+dir+" "+c.flags)...)
		if _, err := os.Stat(dir); status != c.status || !strings.Contains(errors, c.says) || err == nil {
			t.Errorf("%q: exit %d and %q, want %d, %q and no folder", c.flags, status, errors, c.status, c.says)
		}
	}
}
