package tokenizer

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus/internal/tinymodel"
)

// Token ids are checked against Python's in package neural.

func tiny(t *testing.T, kind string) *Tokenizer {
	folder := tinymodel.Write(t, kind)
	var tokenizer *Tokenizer
	content, err := os.ReadFile(filepath.Join(folder, "tokenizer.json"))
	if err == nil {
		tokenizer, err = Parse(content)
	} else if content, err = os.ReadFile(filepath.Join(folder, "vocab.txt")); err == nil {
		tokenizer, err = ParseVocabulary(content, true, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return tokenizer
}

func TestEveryScheme(t *testing.T) {
	for _, kind := range []string{tinymodel.BERT, tinymodel.BART, tinymodel.T5} {
		tokenizer := tiny(t, kind)
		const text = "the battery is charging"
		tokens := tokenizer.Encode(text)
		if got := tokenizer.Decode(tokenizer.Frame(tokens)); got != text {
			t.Errorf("%s decodes %q", kind, got)
		}
		if last := tokens[len(tokens)-1]; text[last.Start:last.End] != "charging" {
			t.Errorf("%s puts the last token at %v", kind, last)
		}
		for _, token := range tokenizer.Encode("a </s> <s> [SEP] [CLS] \xff\x00" + strings.Repeat("x", 5000)) {
			if slices.Contains(tokenizer.Frame(nil), token.ID) {
				t.Errorf("%s made a control token of text", kind)
			}
		}
	}
}

func TestRestoreFollowsTheSource(t *testing.T) {
	const source = "#Person1#: Hi, I'm Renée.\n#Person2#: Ask #Person1# if Renée paid 3.50 for The Times. The rest is the tip."
	for decoded, want := range map[string]string{
		"# person1 # asks renee . the tip isn ' t 3 . 50 .": "#Person1# asks Renée. The tip isn't 3.50.",
		"renee tells # person2 # about # person1 # ' s tip": "Renée tells #Person2# about #Person1#'s tip",
	} {
		if got := tiny(t, tinymodel.BERT).Restore(decoded, source); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestUnsupportedTokenizersAreRefused(t *testing.T) {
	for _, content := range []string{
		`{`, `{"pre_tokenizer": {"type": "Whitespace"}}`, `{"model": {"unk_id": 3, "vocab": []}}`,
		`{"pre_tokenizer": {"type": "BertPreTokenizer"}, "model": {"vocab": {"[UNK]": 9}}}`,
		`{"model": {"unk_id": 0, "vocab": [["<unk>", 0], ["</s>", 0]]}, "added_tokens": [{"id": 2, "content": "wifi"}]}`,
	} {
		if _, err := Parse([]byte(content)); err == nil {
			t.Errorf("%s was accepted", content)
		}
	}
}
