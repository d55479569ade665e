package chorus_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/codebook"
)

// A wordModel is a language model for which a sentence makes a point if it has the point's id.
type wordModel struct {
	// fickle makes it miss the first review of each prompt, as a real model's answers vary with their neighbours.
	fickle  bool
	mu      sync.Mutex
	prompts []string
}

var modelsWords = []string{"stopped", "battery", "rude", "easy"}

func (*wordModel) Name() string { return "word model" }

func (m *wordModel) Answer(_ context.Context, p chorus.Prompt) (chorus.Answer, error) {
	m.mu.Lock()
	m.prompts = append(m.prompts, p.Instructions+p.Data)
	m.mu.Unlock()
	switch schema := string(p.Schema); {
	case strings.Contains(schema, `"summary"`):
		return chorus.Answer{Text: `{"summary":"The battery runs out quickly. The moon is made of cheese."}`}, nil
	case strings.Contains(schema, `"kind"`):
		return chorus.Answer{Text: `{"points":[{"name":"Bad","kind":"complaint","example":"","reviews":["r1"]},{"name":"Good","kind":"praise","example":"","reviews":["r1"]}]}`}, nil
	case strings.Contains(schema, `"drafts"`):
		return chorus.Answer{Text: `{"points":[{"drafts":[1],"name":"It dies","id":"stopped"},{"drafts":[1],"name":"It drains","id":"battery"},
			{"drafts":[1],"name":"Staff are curt","id":"rude"},{"drafts":[2],"name":"It is easy to use","id":"easy"}]}`}, nil
	}
	var reviews map[string]map[int]string
	if err := json.Unmarshal([]byte(p.Data), &reviews); err != nil {
		return chorus.Answer{}, err
	}
	answer := map[string][]any{}
	for key, sentences := range reviews {
		answer[key] = []any{}
		for number, sentence := range sentences {
			for _, word := range modelsWords {
				if strings.Contains(p.Instructions, "- "+word) && strings.Contains(strings.ToLower(sentence), word) && (!m.fickle || key != "r1") {
					answer[key] = append(answer[key], map[string]any{"point": word, "sentence": number})
				}
			}
		}
	}
	text, err := json.Marshal(answer)
	return chorus.Answer{Text: string(text)}, err
}

func readBy(r chorus.Reader) chorus.Options { return chorus.Options{Models: chorus.Models{Reader: &r}} }

func shopsReviews() []chorus.Document {
	return gadgetReviews(600, 0.4, func(i int) string { return fmt.Sprint("shop ", max(0, i-500)/5) })
}

func TestCountsAreOfWhatTheLanguageModelSaid(t *testing.T) {
	documents, model := shopsReviews(), new(wordModel)
	var said []string
	opts := readBy(chorus.Reader{Model: model, Notify: func(message string) { said = append(said, fmt.Sprint(len(model.prompts) > 0, message)) }})
	opts.Evidence, opts.Points = true, new(2)
	report := summarize(t, documents, opts)
	if len(report.Overall.Points) != 3 || report.Overall.Coded {
		t.Fatalf("want two complaints and a praise: %+v", report.Overall.Points)
	}
	for _, point := range report.Overall.Points {
		want := slices.DeleteFunc(slices.Clone(documents), func(d chorus.Document) bool { return !strings.Contains(strings.ToLower(d.Text), point.ID) })
		if point.Documents != len(want) || !strings.Contains(strings.ToLower(point.Quotes[0].Text), point.ID) {
			t.Errorf("%s: %d documents, want %d, quoting %q", point.ID, point.Documents, len(want), point.Quotes[0].Text)
		}
	}
	recount(t, report.Groups[0], report.Groups[0].Evidence)
	if !strings.HasPrefix(said[0], "falseAsking word model") || !strings.Contains(said[0], "tokens") || len(model.prompts) > 20 {
		t.Errorf("said %q, in %d prompts", said, len(model.prompts))
	}
}

func TestOnlyTheShortlistIsRead(t *testing.T) {
	model := new(wordModel)
	opts := readBy(chorus.Reader{Model: model})
	opts.Codebook = &codebook.Book{Version: 1, Points: []codebook.Point{{ID: "battery", Name: "It drains", Polarity: codebook.Negative}}}
	const georgian = "ეს ელემენტი ძალიან სწრაფად ჯდება და არ მომწონს"
	summary := summarize(t, []chorus.Document{
		{Text: "I love it, a wonderful gift.", Rating: new(5.0)}, {Text: "Great gadget. The battery dies too quickly, though.", Rating: new(5.0)},
		{Text: "Oh, a splendid battery.", Rating: new(1.0)}, {Text: georgian, Rating: new(5.0)},
	}, opts).Groups[0]
	if len(model.prompts) != 1 || strings.Contains(model.prompts[0], "wonderful") || !strings.Contains(model.prompts[0], georgian) {
		t.Errorf("asked %q", model.prompts)
	}
	if !summary.Coded || summary.Points[0].Documents != 2 {
		t.Errorf("got %+v", summary.Points)
	}
}

func TestARerunIsFreeAndAgreesHoweverItIsRun(t *testing.T) {
	documents, r := shopsReviews(), chorus.Reader{Model: &wordModel{fickle: true}, Cache: t.TempDir()}
	counts := func(report *chorus.Report) (all []string) {
		for _, s := range append(report.Groups, *report.Overall) {
			for _, p := range s.Points {
				all = append(all, fmt.Sprint(s.Group, p.ID, p.Documents))
			}
		}
		return all
	}
	want := counts(summarize(t, documents, readBy(r)))
	r.Budget = new(0)
	opts := readBy(r)
	opts.Workers = 3
	slices.Reverse(documents)
	if got := counts(mustStream(t, documents, opts, 30<<10)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	report, err := chorus.Summarize(t.Context(), append(documents, chorus.Document{Text: "It has stopped, and I am furious."}), opts)
	if report != nil || !errors.Is(err, chorus.ErrBudget) {
		t.Errorf("a review that was not read gave %v", err)
	}
}

func TestTheLanguageModelSeesNoContact(t *testing.T) {
	documents, model := documentsOf("The battery runs out quickly, says Zelda Quorn of zq@example.com.", "The battery died, so call 555-010-4477 and ask for Ximena."), new(wordModel)
	documents[0].Private, documents[1].Author = []string{"Zelda Quorn"}, "Ximena"
	opts := readBy(chorus.Reader{Model: model})
	opts.Method = "hybrid"
	summarize(t, documents, opts)
	opts.Codebook = &codebook.Book{Version: 1, Points: []codebook.Point{
		{ID: "ring-555-010-4477", Name: "Ring 555-010-4477", Polarity: codebook.Negative, Examples: []string{"Write to zq@example.com"}},
	}}
	summary := summarize(t, documents, opts).Groups[0]
	asked := strings.Join(model.prompts, "\n")
	for _, secret := range []string{"Zelda", "Quorn", "zq@", "4477", "Ximena"} {
		if strings.Contains(asked, secret) || len(model.prompts) < 6 {
			t.Fatalf("%s is in one of %d prompts: %s", secret, len(model.prompts), asked)
		}
	}
	if written := textsOf(summary.Sentences); !slices.Contains(written, "The battery runs out quickly.") || strings.Contains(fmt.Sprint(written), "moon") {
		t.Errorf("hybrid wrote %q", written)
	}
}

func TestChangesAndComparisonsCountWhatTheLanguageModelSaid(t *testing.T) {
	documents := gadgetReviews(1200, 0.4, oneGroup)
	summarizer, _ := chorus.New(readBy(chorus.Reader{Model: new(wordModel), Cache: t.TempDir()}))
	since := time.Date(2024, time.September, 1, 0, 0, 0, 0, time.UTC)
	var before, after chorus.Side
	stopped := 0
	for _, d := range documents {
		if d.Date.Before(since) {
			before.Documents = append(before.Documents, d)
		} else if after.Documents = append(after.Documents, d); strings.Contains(d.Text, "stopped") {
			stopped++
		}
	}
	changes, err := summarizer.Changes(t.Context(), documents, chorus.ChangeQuery{Since: since})
	if err != nil || !slices.ContainsFunc(changes.Changes, func(c chorus.PointChange) bool { return c.Point == "stopped" && c.After.Documents == stopped }) {
		t.Errorf("want %d that stopped: %+v, %v", stopped, changes, err)
	}
	comparison, err := summarizer.Compare(t.Context(), before, after)
	if err != nil || !slices.ContainsFunc(comparison.Points, func(p chorus.PointContrast) bool { return p.ID == "stopped" && p.B.Documents == stopped }) {
		t.Errorf("want %d that stopped: %+v, %v", stopped, comparison, err)
	}
}

func TestASplitJobRefusesAReader(t *testing.T) {
	summarizer, _ := chorus.New(readBy(chorus.Reader{Model: new(wordModel)}))
	sample, _ := summarizer.Sample(t.Context(), each(shopsReviews()))
	if _, _, err := summarizer.Plan(t.Context(), each([]json.RawMessage{sample})); !strings.Contains(fmt.Sprint(err), "language model") {
		t.Error(err)
	}
}
