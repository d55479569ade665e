//go:build slow

package neural

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"testing"
)

var update = flag.Bool("update", false, "rewrite "+goldenFile+" with Python's answers")

// compareWithPython asks all the questions in one process, since it is slow to start.
func compareWithPython(t *testing.T, names []string, questions []question) []answer {
	ours := make([]answer, len(questions))
	for i := range questions {
		ours[i] = ask(t, &questions[i])
	}
	python := exec.CommandContext(t.Context(), cmp.Or(os.Getenv("CHORUS_PYTHON"), "python3"), "testdata/reference.py")
	var complaints bytes.Buffer
	python.Stdin, python.Stderr = bytes.NewReader(must(json.Marshal(questions))(t)), &complaints
	output, err := python.Output()
	var theirs []answer
	if err = cmp.Or(err, json.Unmarshal(output, &theirs)); err != nil {
		t.Fatalf("%v; $CHORUS_PYTHON needs the packages in bench/requirements.txt\n%s", err, &complaints)
	}
	for i, name := range names {
		t.Run(name, func(t *testing.T) { ours[i].compare(t, theirs[i]) })
	}
	return theirs
}

func TestTinyModelsAgreeWithLivePython(t *testing.T) {
	var names []string
	var questions []question
	for _, job := range tinyJobs {
		names, questions = append(names, job[0]), append(questions, tinyQuestion(t, job))
	}
	if theirs := compareWithPython(t, names, questions); *update {
		if err := os.WriteFile(goldenFile, append(must(json.Marshal(theirs))(t), '\n'), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// The texts are made up.
var (
	opinions = []string{"The battery is wonderful.", "I wouldn't buy it again: the screen cracked.", "Not bad for the price"}
	stories  = []string{
		"summarize: The hotel is ten minutes from the station, on a quiet street. Our room was small but spotless, and the bed was the best " +
			"of our trip. Breakfast costs 18 euros and isn't worth it. The night porter lent us an umbrella and booked a taxi for five in the morning.",
		"summarize: The kettle boils a litre in three minutes. After a month the lid stopped closing, and the shop refused to replace it.",
	}
	spellings = []string{
		"", " leading and trailing ", "Don't  buy:\tit's $19.99 (50% off)!!! We'LL see...\r\n\r\nOK", "Café naïve ÅNGSTRÖM İstanbul straße ΟΔΟΣ",
		"电池很耐用，屏幕不错。 バッテリーが長持ち 배터리가 좋아요", "Отличный телефон، ممتاز ดีมาก", "👍🏽 ❤️ 🙂🙂 ™ ½ ﬁne ①  x\u00a0y\u200bz\u00ad \ufffd",
		"e\u0301 ｆｕｌｌ　ｗｉｄｔｈ “quoted” — dash… http://example.com/a_b?c=1", "[SEP] [CLS] <b>bold</b> a\x01b",
	}
)

func TestRealModelsAgreeWithPython(t *testing.T) {
	questions := []question{
		{Model: DefaultEmbedder, Job: "embed", Texts: opinions},
		{Model: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", Job: "embed", Texts: append(spellings[3:6:6], opinions...)},
		{Model: "distilbert/distilbert-base-uncased-finetuned-sst-2-english", Job: "classify", Texts: opinions},
		{Model: "google-bert/bert-base-uncased", Job: "write", Texts: opinions[:2], Steps: 2, Rate: 1e-5},
		{Model: "google-t5/t5-small", Job: "write", Texts: stories, Steps: 2, Rate: 1e-4},
	}
	if os.Getenv("CHORUS_LARGE_MODELS") != "" { // 4 GB more to download
		questions = append(questions, question{Model: DefaultGenerator, Job: "write", Texts: stories}, question{Model: "google/flan-t5-small", Job: "write", Texts: stories})
		for _, name := range []string{"FacebookAI/roberta-base", "FacebookAI/xlm-roberta-base"} {
			questions = append(questions, question{Model: name, Job: "embed", Texts: opinions}, question{Model: name, Job: "write", Texts: opinions[:1]})
		}
	}
	var names []string
	for i := range questions {
		names, questions[i].Spellings = append(names, questions[i].Model), spellings
	}
	compareWithPython(t, names, questions)
}
