package neural

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus/internal/tinymodel"
	"github.com/chorus/chorus/neural/internal/transformer"
)

// A question is put both to this package and to testdata/reference.py.
type question struct {
	Model string `json:"model"`
	Job   string `json:"job"`
	// Texts go through the model, and Spellings only through its tokenizer.
	Texts     []string `json:"texts"`
	Spellings []string `json:"spellings"`

	// Own is false for a model with settings for a task, which generate does not read.
	Own     bool      `json:"own"`
	Style   style     `json:"style"`
	Target  []int32   `json:"target"`
	Weights []float32 `json:"weights"`
	Steps   int       `json:"steps"`
	Rate    float64   `json:"rate"`
}

type answer struct {
	IDs [][]int32 `json:"ids"`
	// Vectors holds sentence vectors, logits or log-probabilities.
	Vectors      [][]float32 `json:"vectors"`
	Attributions [][]float32 `json:"attributions,omitempty"`
	Greedy       [][]int32   `json:"greedy,omitempty"`
	Beams        [][]int32   `json:"beams,omitempty"`
	// Own is what the model writes with no settings but those of its files.
	Own    [][]int32 `json:"own,omitempty"`
	Losses []float32 `json:"losses,omitempty"`
}

const goldenFile = "testdata/tiny_answers.json"

var tinyJobs = [][2]string{
	{tinymodel.SentenceBERT, "embed"}, {tinymodel.DistilBERT, "classify"}, {tinymodel.BERT, "write"},
	{tinymodel.BART, "write"}, {tinymodel.Pegasus, "write"}, {tinymodel.T5, "write"}, {tinymodel.GatedT5, "write"},
	{tinymodel.Pipeline, "embed"}, {tinymodel.Stars, "classify"}, {tinymodel.FussyT5, "write"},
	{tinymodel.RoBERTa, "classify"}, {tinymodel.MaskedRoBERTa, "write"}, {tinymodel.XLMR, "embed"}, {tinymodel.ShardedXLMR, "classify"},
}

func tinyQuestion(t *testing.T, job [2]string) question {
	q := question{
		Model: tinymodel.Write(t, job[0]), Job: job[1], Own: true, Steps: 4, Rate: 0.002,
		Texts:     []string{"the battery is very good, and the screen is not bad!", "poor price", "it broke after 2 days", "great", "was charging"},
		Spellings: []string{"", "Don't  buy:\tCafé 電池 🙂 [SEP]", "#person1#: we're here.\n\n ok "},
	}
	if job[0] == tinymodel.Pegasus { // Python keeps stray white space for it, which SentencePiece and chorus do not
		for i, text := range q.Spellings {
			q.Spellings[i] = strings.Join(strings.Fields(text), " ")
		}
	}
	return q
}

// TestTinyModelsAgreeWithPython checks against answers that Python gave, which the slow tests renew.
func TestTinyModelsAgreeWithPython(t *testing.T) {
	var golden []answer
	if err := json.Unmarshal(must(os.ReadFile(goldenFile))(t), &golden); err != nil {
		t.Fatal(err)
	}
	for i, job := range tinyJobs {
		t.Run(job[0], func(t *testing.T) { ask(t, new(tinyQuestion(t, job))).compare(t, golden[i]) })
	}
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// ask answers a question, and fills in the parts of it that come from the model.
func ask(t *testing.T, q *question) (a answer) {
	var m *model
	switch q.Job {
	case "embed":
		e := must(LoadEmbedder(t.Context(), q.Model, Options{}))(t)
		m, a.Vectors = e.model, must(e.Embed(t.Context(), q.Texts))(t)
	case "classify":
		c := must(LoadClassifier(t.Context(), q.Model, Options{}))(t)
		m = c.model
		a.classify(t, c, m.idsOf(q.Texts))
	case "write":
		anyModel := job{accepts: func(*transformer.Architecture) error { return nil }}
		m = must(load(t.Context(), q.Model, Options{}, anyModel, func(m *model) (*model, error) { return m, nil }))(t)
		a.write(t, m, q)
		a.learn(t, m, q)
	}
	a.IDs = m.idsOf(slices.Concat(q.Texts, q.Spellings))
	if err := m.close(); err != nil {
		t.Error(err)
	}
	return a
}

func (m *model) idsOf(texts []string) (ids [][]int32) {
	for _, text := range texts {
		ids = append(ids, m.tokenizer.Frame(m.tokenizer.Encode(text)))
	}
	return ids
}

func (a *answer) classify(t *testing.T, c *Classifier, sources [][]int32) {
	a.Vectors = must(c.classifier.Logits(sources))(t)
	for i, ids := range sources {
		class := make([]float32, len(a.Vectors[i]))
		class[slices.Index(a.Vectors[i], slices.Max(a.Vectors[i]))] = 1
		var values []float32
		for _, value := range must(integrate(func(at []float64) ([]transformer.PathPoint, error) { return c.alongPath(t.Context(), ids, class, at) }))(t) {
			values = append(values, float32(value))
		}
		a.Attributions = append(a.Attributions, values)
	}
}

func (a *answer) write(t *testing.T, m *model, q *question) {
	g := &Generator{m, must(m.Decoder(false))(t), must(m.readStyle(t.Context()))(t)}
	g.style.Prefix = ""
	if m.IsBERT() {
		g.style.MaxLength = 8
	}
	q.Style, q.Target = g.style, append([]int32{g.style.Start}, m.idsOf([]string{"the screen was very poor."})[0]...)
	if g.style.Beams == 1 && !m.IsBERT() {
		q.Style.Beams, q.Style.NoRepeat = 4, 3
	}
	sources := m.idsOf(q.Texts)
	session := must(g.decoder.Start(sources[0], len(q.Target)))(t)
	defer session.Close()
	for _, token := range q.Target {
		var sampled []float32
		scores := must(session.Next([]int{0}, []int32{token}))(t)[0]
		for id := 0; id < len(scores); id += len(scores) / 12 {
			sampled = append(sampled, scores[id])
		}
		a.Vectors = append(a.Vectors, sampled)
	}
	greedy := q.Style
	greedy.Beams = 1
	for _, source := range sources {
		a.Greedy = append(a.Greedy, must(g.write(t.Context(), source, greedy))(t))
		if !m.IsBERT() {
			a.Beams = append(a.Beams, must(g.write(t.Context(), source, q.Style))(t))
		}
		if !m.IsBERT() && q.Own {
			a.Own = append(a.Own, must(g.write(t.Context(), source, g.style))(t))
		}
	}
}

func (a *answer) learn(t *testing.T, m *model, q *question) {
	for i := range q.Target[1:] {
		q.Weights = append(q.Weights, 1/float32(1+i%3))
	}
	if q.Steps == 0 {
		return
	}
	var batch []transformer.Example
	for _, source := range m.idsOf(q.Texts) {
		batch = append(batch, transformer.Example{Source: source, Target: q.Target, Weights: q.Weights})
	}
	optimizer := newAdamW(must(m.Learner(batch))(t), 2)
	for step := range q.Steps {
		a.Losses = append(a.Losses, float32(must(optimizer.step(batch, step+1, q.Rate))(t)))
	}
}

func (a answer) compare(t *testing.T, want answer) {
	sameIDs(t, "token ids", a.IDs, want.IDs)
	sameIDs(t, "greedy output", a.Greedy, want.Greedy)
	sameIDs(t, "beam search's output", a.Beams, want.Beams)
	sameIDs(t, "output under its own settings", a.Own, want.Own)
	near(t, "model output", a.Vectors, want.Vectors, 1e-3)
	near(t, "attribution", a.Attributions, want.Attributions, 0.02)
	near(t, "training loss", [][]float32{a.Losses}, [][]float32{want.Losses}, 2e-3)
}

func sameIDs(t *testing.T, what string, got, want [][]int32) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s: got %d rows, want %d", what, len(got), len(want))
	}
	for i := range want {
		if !slices.Equal(got[i], want[i]) {
			t.Errorf("%s %d:\n got %v\nwant %v", what, i, got[i], want[i])
		}
	}
}

func near(t *testing.T, what string, got, want [][]float32, tolerance float64) {
	t.Helper()
	x, y := slices.Concat(got...), slices.Concat(want...)
	if len(x) != len(y) {
		t.Fatalf("%s: got %d numbers, want %d", what, len(x), len(y))
	}
	worst := 0.0
	for i := range x {
		worst = max(worst, math.Abs(float64(x[i]-y[i])))
	}
	if !(worst <= tolerance) {
		t.Errorf("%s differs by %g:\n got %v\nwant %v", what, worst, x[:min(len(x), 24)], y[:min(len(y), 24)])
	} else if len(x) > 0 {
		t.Logf("%s is within %.1g", what, worst)
	}
}
