// Command glossary makes internal/glossary's table, from the built-in model's
// vectors, the examples that taught them, and WordNet. It prints what it holds.
//
//	go run ./training/glossary WORK/examples.jsonl internal/glossary/glossary.bin
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"runtime"
	"strings"

	"github.com/chorus/chorus/internal/atomicfile"
	"github.com/chorus/chorus/internal/glossary"
	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/text"
)

// An example is a text, and the English that it translates, if any.
type example struct {
	Source, Text, Original string
	Language               text.Language
	HeldOut                bool `json:"held_out"`
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: glossary EXAMPLES OUT")
	}
	if err := run(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func run(in, out string) error {
	examples, err := readExamples(in)
	if err != nil {
		return err
	}
	english, err := newEnglish(examples[text.English])
	if err != nil {
		return err
	}
	for column, language := range glossary.Languages[1:] {
		if err := english.translate(language, append(examples[language], english.given(column+1)...)); err != nil {
			return err
		}
	}
	entries := useful(english.entries)
	for _, entry := range entries[1:] {
		fmt.Printf("%s\t%s\t%s\t%v\n", entry.Text, entries[entry.Concept].Text, entries[entry.Broader].Text, entry.Keys)
	}
	encoded, err := glossary.Encode(entries)
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(out, encoded)
}

// useful returns the entries that join a word to another, numbered afresh.
func useful(all []glossary.Entry) (kept []glossary.Entry) {
	used := map[glossary.Gloss]bool{0: true}
	for index, entry := range all {
		if gloss := glossary.Gloss(index); len(entry.Keys) > 1 || entry.Broader != 0 || entry.Concept != 0 && entry.Concept != gloss || entry.Traits&glossary.Listed != 0 {
			used[gloss], used[entry.Concept], used[entry.Broader] = true, true, true
		}
	}
	numbers := map[glossary.Gloss]glossary.Gloss{}
	for index, entry := range all {
		if used[glossary.Gloss(index)] {
			numbers[glossary.Gloss(index)], kept = glossary.Gloss(len(kept)), append(kept, entry)
		}
	}
	for index := range kept {
		entry := &kept[index]
		if entry.Concept, entry.Broader = numbers[entry.Concept], numbers[entry.Broader]; entry.Concept == 0 {
			delete(entry.Keys, text.English) // the dictionary judges English words
		}
	}
	return kept
}

// readExamples leaves out SemEval-2014, which themes are measured on.
func readExamples(path string) (map[text.Language][]example, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	examples := map[text.Language][]example{}
	for lines := json.NewDecoder(file); lines.More(); {
		var e example
		if err := lines.Decode(&e); err != nil {
			return nil, err
		}
		if !e.HeldOut && !strings.HasPrefix(e.Source, "semeval14") && e.Source != "goemotions" {
			examples[e.Language] = append(examples[e.Language], e)
		}
	}
	return examples, nil
}

// wordsOf returns the words of each text, which is known to be in a language.
func wordsOf(texts []string, language text.Language) ([][]*text.Word, error) {
	corpus, err := text.NewAnalyzer().Analyze(context.Background(), texts, runtime.NumCPU())
	if err != nil {
		return nil, err
	}
	// A few words may be too few to show their language, so each is taken as the other texts have it.
	known := map[string]*text.Word{}
	for _, word := range corpus.Words {
		if word.Language == language {
			known[word.Text] = word
		}
	}
	words := make([][]*text.Word, len(texts))
	for _, sentence := range corpus.Sentences {
		for _, id := range corpus.TokensOf(sentence.Span) {
			word := corpus.Words[id]
			if known[word.Text] == nil {
				known[word.Text] = &text.Word{Text: word.Text, Stem: text.Stem(word.Text, language), Language: language, Kind: word.Kind, Stop: word.Stop}
			}
			if word.Kind == text.Letters {
				words[sentence.Document] = append(words[sentence.Document], known[word.Text])
			}
		}
	}
	return words, nil
}

func meaningOf(phrase string, language text.Language) model.Meaning {
	return model.Builtin().Meaning(glossary.Pieces(phrase, language))
}

func isOnePiece(word string, language text.Language) bool {
	return len(glossary.Pieces(word, language)) == 1
}
