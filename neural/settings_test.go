package neural

import (
	"encoding/json"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus/internal/tinymodel"
)

// edited returns a tiny model with settings laid over those in one of its files. A list replaces the file.
func edited(t *testing.T, kind, file, settings string) string {
	folder := tinymodel.Write(t, kind)
	path, content := filepath.Join(folder, file), []byte(settings)
	var before, changes map[string]any
	if stored, err := os.ReadFile(path); err == nil && json.Unmarshal(stored, &before) == nil && json.Unmarshal(content, &changes) == nil {
		maps.Copy(before, changes)
		content = must(json.Marshal(before))(t)
	}
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestSettingsThatAreNotRunAreRefused(t *testing.T) {
	const start = `[{"type": "sentence_transformers.models.Transformer"}, {"type": "sentence_transformers.models.Pooling", "path": "1_Pooling"}, `
	for _, c := range [][4]string{
		{tinymodel.Pipeline, "modules.json", start + `{"type": "sentence_transformers.models.LayerNorm"}]`, "LayerNorm"},
		{tinymodel.Pipeline, "modules.json", start + `{"type": "custom.Dense", "path": "2_Dense"}]`, "custom.Dense"},
		{tinymodel.Pipeline, "modules.json", start + `{"type": "sentence_transformers.models.Dense", "path": "../2_Dense"}]`, "not supported"},
		{tinymodel.Pipeline, "1_Pooling/config.json", `{"pooling_mode": "median"}`, "median"},
		{tinymodel.Pipeline, "1_Pooling/config.json", `{"pooling_mode": "cls"}`, "given vectors of 32"},
		{tinymodel.Pipeline, "1_Pooling/config.json", `{"include_prompt": false}`, "include_prompt"},
		{tinymodel.Pipeline, "2_Dense/config.json", `{"activation_function": "torch.nn.Mish"}`, "Mish"},
		{tinymodel.Pipeline, "2_Dense/config.json", `{"use_residual": true}`, "use_residual"},
		{tinymodel.Pipeline, configFile, `{"is_decoder": true}`, "is_decoder"},
		{tinymodel.Pipeline, configFile, `{"pruned_heads": {"0": [1]}}`, "pruned_heads"},
		{tinymodel.Pipeline, tokenizerFile, `{"normalizer": {"type": "Sequence", "normalizers": [{"type": "NFKC"}]}}`, "NFKC"},
		{tinymodel.Pipeline, tokenizerFile, `{"pre_tokenizer": {"type": "Metaspace", "prepend_scheme": "never"}}`, "prepend_scheme"},
		{tinymodel.Pipeline, tokenizerFile, `{"post_processor": {"type": "TemplateProcessing", "single": [{"Sequence": {"id": "A"}}]}}`, "one token after"},
		{tinymodel.Stars, tokenizerConfigFile, `{"tokenizer_class": "BertJapaneseTokenizer"}`, "BertJapaneseTokenizer"},
		{tinymodel.Stars, tokenizerConfigFile, `{"added_tokens_decoder": {"101": {"content": "wifi"}}}`, "wifi"},
		{tinymodel.Stars, configFile, `{"id2label": null}`, "it has 5 classes"},
		{tinymodel.Stars, configFile, `{"id2label": null, "num_labels": 5}`, "LABEL_4"},
		{tinymodel.Stars, configFile, `{"problem_type": "multi_label_classification"}`, "problem_type"},
		{tinymodel.BART, tokenizerConfigFile, `{"add_prefix_space": true}`, "add_prefix_space"},
		{tinymodel.T5, configFile, `{"do_sample": true}`, "set the number of beams"},
		{tinymodel.T5, generationFile, `{"bad_words_ids": [[7]]}`, "bad_words_ids"},
		{tinymodel.T5, generationFile, `{"eos_token_id": [1, 7]}`, "eos_token_id"},
		{tinymodel.RoBERTa, tokenizerConfigFile, `{"added_tokens_decoder": {"400": {"content": "wifi"}}}`, "wifi"},
		{tinymodel.ShardedXLMR, shardsFile, `{"weight_map": {"a": "../model.safetensors"}}`, "not the name of a file beside it"},
		{tinymodel.ShardedXLMR, shardsFile, `{"weight_map": {"a": "lost.safetensors"}}`, "lost.safetensors"},
	} {
		var err error
		switch folder := edited(t, c[0], c[1], c[2]); c[0] {
		case tinymodel.Pipeline:
			_, err = LoadEmbedder(t.Context(), folder, Options{})
		case tinymodel.Stars, tinymodel.RoBERTa, tinymodel.ShardedXLMR:
			_, err = LoadClassifier(t.Context(), folder, Options{})
		default:
			_, err = LoadGenerator(t.Context(), folder, GeneratorOptions{})
		}
		wantError(t, err, c[3])
	}
}

func TestLabels(t *testing.T) {
	for labels, want := range map[string][]float32{
		"Very Negative,Negative,Neutral,Positive,Very Positive": {-1, -1, 0, 1, 1},
		"1 star,2 stars,3 stars,4 stars,5 stars":                {-1, -1, 0, 1, 1},
		"5,4,3,2,1":                                             {1, 1, 0, -1, -1},
		"POS,NEU,NEG":                                           {1, 0, -1},
		"strongly_negative,mixed,slightly-positive":             {-1, 0, 1},
		"LABEL_0,LABEL_1":                                       {-1, 1},
		"LABEL_0,positive":                                      nil,
		"LABEL_0,LABEL_1,LABEL_2":                               nil,
		"negative,non-negative":                                 nil,
		"negative,positive,furious":                             nil,
		"1 star,2 stars,3 stars,4 stars":                        nil,
		"0,1,2,3,4":                                             nil,
	} {
		if got, err := sidesOf(strings.Split(labels, ",")); !slices.Equal(got, want) || (err == nil) == (want == nil) {
			t.Errorf("%s: got %v and %v, want %v", labels, got, err, want)
		}
	}
}

func TestEveryClassOfASideCounts(t *testing.T) {
	texts := []string{"great screen", "the price is poor"}
	for folder, sides := range map[string][]float64{
		tinymodel.Write(t, tinymodel.Stars):                               {-1, -1, 0, 1, 1},
		edited(t, tinymodel.DistilBERT, configFile, `{"id2label": null}`): {-1, 1},
	} {
		c := must(LoadClassifier(t.Context(), folder, Options{}))(t)
		defer c.Close()
		scores, attributions := must(c.Sentiment(t.Context(), texts))(t), must(c.Attribute(t.Context(), texts))(t)
		for i, logits := range must(c.classifier.Logits(c.model.idsOf(texts)))(t) {
			total, bySide := 0.0, map[float64]float64{}
			for class, logit := range logits {
				total += math.Exp(float64(logit))
				bySide[sides[class]] += math.Exp(float64(logit))
			}
			reached := must(c.classifier.AlongPath(c.model.idsOf(texts)[i], c.classesOn(scores[i]), []float64{0}))(t)[0].Probability
			for _, word := range attributions[i] {
				reached += word.Value
			}
			if want := (bySide[1] - bySide[-1]) / total; math.Abs(scores[i]-want) > 1e-5 || math.Abs(reached-max(bySide[1], bySide[-1])/total) > Completeness {
				t.Errorf("%q scores %g, want %g; its words reach %g of %v", texts[i], scores[i], want, reached, bySide)
			}
		}
	}
}

func TestSettingsThatAreRun(t *testing.T) {
	embedder := func(kind, file, settings string) *Embedder {
		e := must(LoadEmbedder(t.Context(), edited(t, kind, file, settings), Options{}))(t)
		t.Cleanup(func() { _ = e.Close() })
		return e
	}
	for file, settings := range map[string]string{"sentence_bert_config.json": `{"max_seq_length": 4}`, tokenizerConfigFile: `{"model_max_length": 4}`} {
		v := must(embedder(tinymodel.SentenceBERT, file, settings).Embed(t.Context(), []string{"very good", "very good very good"}))(t)
		near(t, "a text of two equal windows", v[1:], v[:1], 1e-5)
	}
	older := embedder(tinymodel.Pipeline, "1_Pooling/config.json", `{"pooling_mode": null, "pooling_mode_lasttoken": true, "pooling_mode_cls_token": true,
		"pooling_mode_max_tokens": true, "pooling_mode_mean_tokens": true, "pooling_mode_mean_sqrt_len_tokens": true, "pooling_mode_weightedmean_tokens": true}`)
	if got := strings.Join(older.pooling, " "); got != "cls max mean mean_sqrt_len_tokens weightedmean lasttoken" {
		t.Errorf("the switches of an older file gave %s", got)
	}
	if got := embedder(tinymodel.SentenceBERT, tokenizerConfigFile, `{"tokenize_chinese_chars": false}`).model.tokenizer.Encode("電池"); len(got) != 1 {
		t.Errorf("got %v, want one word", got)
	}
	g := must(LoadGenerator(t.Context(), edited(t, tinymodel.FussyT5, generationFile, `{"do_sample": true, "eos_token_id": [1]}`), GeneratorOptions{Beams: 2}))(t)
	defer g.Close()
	if g.style.MinLength != 3 || g.style.MaxLength != 41 {
		t.Errorf("2 to 40 new tokens gave %+v", g.style)
	}
}

func TestATrainingInTheFirstFormatKeepsItsControlTokens(t *testing.T) {
	training := tinyTraining(t, tinymodel.SentenceBERT)
	training.Model, training.Steps = tinymodel.Write(t, tinymodel.Pipeline), 1
	for format, want := range map[string][]int32{vocabularyOnlyVersion: {1}, version: {0, 1}} {
		training.Folder = t.TempDir()
		m := must(load(t.Context(), training.Model, Options{}, job{accepts: needsBERT, format: format}, func(m *model) (*model, error) { return m, nil }))(t)
		defer m.close()
		training.Batch, training.CheckpointSteps = defaultBatch, 1
		if err := (&trainer{Training: training, model: m}).run(t.Context()); err != nil {
			t.Fatal(err)
		}
		mustTrain(t, training) // which refuses a folder whose pairs it tokenizes otherwise
		g := must(LoadGenerator(t.Context(), training.Folder, GeneratorOptions{}))(t)
		defer g.Close()
		if got := g.model.tokenizer.Frame(nil); !slices.Equal(got, want) {
			t.Errorf("format %s frames a text in %v, want %v", format, got, want)
		}
	}
}
