package codebook_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/chorus/chorus/codebook"
)

var sample = &codebook.Book{Version: 1, Points: []codebook.Point{
	{ID: "dies-early", Name: "Stops working after a few months", Polarity: codebook.Negative},
	{
		ID: "battery", Name: "Battery: life and charging", Polarity: codebook.Negative, Match: codebook.Strict,
		Means: []string{"The battery runs out quickly", "Does not charge"}, Keywords: []string{"drains", "power bank"},
		Examples:        []string{"It is flat again by lunchtime.", "Two hours on a full charge, no more."},
		CounterExamples: []string{"They charged my card twice."},
	},
	{ID: "easy-to-set-up", Name: "Easy to set up", Polarity: codebook.Positive},
}}

func TestVersion1OpensWhole(t *testing.T) {
	book, err := codebook.Load("../testdata/formats/codebook-1.yaml")
	if err != nil || !reflect.DeepEqual(book, sample) {
		t.Fatalf("got %+v, %v", book, err)
	}
}

func written(t *testing.T, book *codebook.Book) string {
	t.Helper()
	var out bytes.Buffer
	if err := book.Write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestABookIsTheSameHoweverItWasSaved(t *testing.T) {
	clean := written(t, sample)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	compact, _ := json.Marshal(sample)
	tabbed, _ := json.MarshalIndent(sample, "", "\t")
	for name, saved := range map[string]string{
		"as written": clean, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "a byte order mark": "\ufeff" + clean, "UTF-16": wide,
		"JSON": string(compact), "JSON with tabs": string(tabbed), "marked as a document": "%YAML 1.2\n---\n" + clean + "...\n",
		"capitals":       strings.NewReplacer("polarity: negative", "Polarity: Negative", "counter_examples", "counter-examples").Replace(clean),
		"a list of one":  strings.Replace(clean, "counter_examples:\n      - ", "counter_examples: ", 1),
		"an empty list":  clean + "    examples:\n",
		"a folded name":  strings.Replace(clean, "name: Easy to set up", "name: >\n      Easy to\n      set up", 1),
		"no list indent": strings.ReplaceAll(clean, "\n  ", "\n"),
	} {
		if book, err := codebook.Parse([]byte(saved)); err != nil || !reflect.DeepEqual(book, sample) {
			t.Errorf("%s: got %+v, %v", name, book, err)
		}
	}
}

func TestAnyTextSurvivesWriting(t *testing.T) {
	parts := []string{"no", "null", "007", "1e3", "é", "好", " ", ": ", " #", ",", "[", "]", "{", "\"", "'", "\\", "\n", "\t", "\x1b", "\u2028", "\u00a0", "- ", "*", "&", "!", "|", "😀", "\U000e0001", "%", "...", "<<", "?"}
	random := rand.New(rand.NewPCG(1, 2))
	text := func() string {
		s := parts[random.IntN(len(parts))]
		for range random.IntN(5) {
			s += parts[random.IntN(len(parts))]
		}
		if s = strings.TrimSpace(s); codebook.IDOf(s) == "" {
			return s + "x"
		}
		return s
	}
	for range 1000 {
		name := text()
		book := &codebook.Book{Version: 1, Points: []codebook.Point{
			{ID: codebook.IDOf(name), Name: name, Polarity: codebook.Negative, Keywords: []string{text(), text()}, Examples: []string{text()}},
		}}
		if got, err := codebook.Parse([]byte(written(t, book))); err != nil || !reflect.DeepEqual(got, book) {
			t.Fatalf("%q came back as %+v, %v", book.Points, got, err)
		}
	}
}

func TestAMistakeHasItsLineAndCause(t *testing.T) {
	const start = "version: 1\npoints:\n  - id: slow\n    name: Is slow\n    polarity: negative\n"
	for _, c := range []struct {
		source string
		line   int
		cause  string
	}{
		{"", 1, "no codebook"},
		{"text,rating\nFine,5\n", 1, "no codebook"},
		{start[11:], 1, "version is missing"},
		{"# mine\nversion: 2\nthemes: []\n", 2, "of version 2"},
		{"version: one\n", 1, "whole number"},
		{"version: 1\npoints:\n", 2, "no points"},
		{start + "  - Too loud\n", 6, "- name:"},
		{start + "  - name: Too loud\n", 6, "polarity is missing"},
		{start + "  - id: loud\n    polarity: negative\n", 6, "name is missing"},
		{start + "  - name: Too loud\n    polarity: bad\n", 7, `not "bad"`},
		{start + "  - name: Too loud\n    polarity: negative\n    id: Slow\n", 8, "already that of point 1"},
		{start + "  - id: too loud\n    name: Too loud\n    polarity: negative\n", 6, "as in too-loud"},
		{start + "    exmples: [Takes ages]\n", 6, `"exmples" is no field`},
		{start + "    name: Again\n", 6, "name"},
		{start + "    match: tight\n", 6, "strictest"},
		{start + "    examples:\n      - Takes ages\n      - Verdict: slow\n", 8, "double quotes"},
		{start + "    examples:\n      - Takes ages\n      - \"\"\n", 8, "item 2 of examples"},
		{start + "    examples: [Lags]\n    counter_examples: [Lags]\n", 7, "both"},
		{start + "  - name: Sound: too loud\n    polarity: negative\n", 6, "double quotes"},
		{start + "  - name: *Loud*\n", 6, "double quotes"},
		{start + "   keywords: [lag]\n", 6, "indent"},
		{start + "\tkeywords: [lag]\n", 6, "spaces"},
		{start + "    keywords: [caf\xe9]\n", 6, "UTF-8"},
		{start + "---\n" + start, 7, "second document"},
		{start + "    examples: " + strings.Repeat("[", 100_000), 6, "nested"},
		{start + "    examples:\n      " + strings.Repeat("- ", 1000) + "x", 7, "nested"},
		{start + "    examples: [" + strings.Repeat("a", codebook.MaxLength+1) + "]", 6, "at most 20000"},
		{start + strings.Repeat("  - {name: x, polarity: negative}\n", codebook.MaxPoints), 205, "at most 200 points"},
		{strings.Repeat("a: 1\n", 90_000), 4001, "too many fields"},
		{start + strings.Repeat("#", codebook.MaxBytes), 0, "bytes"},
	} {
		_, err := codebook.Parse([]byte(c.source))
		if mistake, is := errors.AsType[*codebook.Error](err); !is || mistake.Line != c.line || !strings.Contains(mistake.Cause, c.cause) {
			t.Errorf("%.200q: got %v, want line %d and %q", c.source, err, c.line, c.cause)
		}
	}
}

func TestAllMistakesAreToldAtOnce(t *testing.T) {
	_, err := codebook.Parse([]byte("version: 1\npoints:\n  - name: Loud\n  - name: Slow\n    polarity: minus\n"))
	if err == nil || !strings.HasPrefix(err.Error(), "line 3: ") || !strings.Contains(err.Error(), "\nline 5: ") {
		t.Error(err)
	}
}

func TestABookMadeInCodeNamesThePoint(t *testing.T) {
	book := codebook.Book{Version: 1, Points: []codebook.Point{sample.Points[0], {ID: "loud", Name: "Too loud"}}}
	if err := book.Write(new(bytes.Buffer)); err == nil || !strings.HasPrefix(err.Error(), "point 2: polarity") {
		t.Error(err)
	}
}

func FuzzParse(f *testing.F) {
	var out bytes.Buffer
	if err := sample.Write(&out); err != nil {
		f.Fatal(err)
	}
	compact, _ := json.Marshal(sample)
	f.Add(out.Bytes())
	f.Add(compact)
	f.Add([]byte("version: 1\npoints:\n- name: >\n    Too loud\n  polarity: Negative\n  examples: 'It''s a din' # one\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		book, err := codebook.Parse(data)
		if err != nil {
			if _, is := errors.AsType[*codebook.Error](err); !is {
				t.Fatalf("%v is no *Error", err)
			}
			return
		}
		saved := written(t, book)
		if again, err := codebook.Parse([]byte(saved)); err != nil || !reflect.DeepEqual(again, book) {
			t.Fatalf("%+v was written as %q, and read back as %+v, %v", book, saved, again, err)
		}
	})
}
