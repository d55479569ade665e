package glossary

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/wordnet/table"
)

// A Trait is a fact about a gloss.
type Trait uint8

// The traits.
const (
	// NoNoun marks a word such as "expensive", which should not name its theme.
	NoNoun Trait = 1 << iota
	// Empty marks a function word, or one that any review uses.
	Empty
	// Listed marks a word of the lists of synonyms, which name themes in any field.
	Listed
	// Broad marks a concept that has kinds.
	Broad
	// Phrased marks a concept that some language has a phrase for.
	Phrased
)

// An Entry is all that the table holds of one gloss.
type Entry struct {
	Text             string
	Concept, Broader Gloss
	Traits           Trait
	// Keys are what it glosses in each language.
	Keys map[text.Language][]Key
}

// A Key is a stem, or the stems of a phrase with spaces between them.
type Key struct {
	Text string
	// Exact marks a whole word instead, whose stem is also that of words that mean something else.
	Exact bool
}

func (k Key) String() string {
	if k.Exact {
		return "=" + k.Text
	}
	return ":" + k.Text
}

func (k Key) in(language text.Language) Gloss {
	if _, gloss := keys.Find(string(language), k.String()); gloss != "" {
		return glossAt(gloss)
	}
	return 0
}

// A record is the concept, the broader one, where the text starts, its length and the traits.
const recordBytes = 8

// Encode lays out entries, which a Gloss indexes: the sizes of the records and
// of their texts, both of those, and a table of stems. Numbers are little-endian, of 16 bits.
func Encode(entries []Entry) ([]byte, error) {
	entries = slices.Clone(entries)
	var records, texts []byte
	stems := map[string]string{}
	for index, entry := range entries {
		for language, all := range entry.Keys {
			for _, key := range all {
				stems[string(language)+key.String()] = Gloss(index).bytes()
				if strings.Contains(key.Text, " ") && entry.Concept != 0 {
					stems[string(language)+phrasesKey(entry.Concept)] += key.Text + "\n"
					entries[entry.Concept].Traits |= Phrased
				}
			}
		}
		if entry.Broader != 0 {
			entries[entry.Broader].Traits |= Broad
		}
	}
	for _, entry := range entries {
		records = append(records, entry.Concept.bytes()+entry.Broader.bytes()...)
		records = append(binary.LittleEndian.AppendUint16(records, uint16(len(texts))), byte(len(entry.Text)), byte(entry.Traits))
		texts = append(texts, entry.Text...)
	}
	if len(entries) > 1<<Bits || len(texts) > math.MaxUint16 {
		return nil, errors.New("the glossary has too many entries")
	}
	built, err := table.Build(stems)
	sizes := binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(nil, uint16(len(entries))), uint16(len(texts)))
	return slices.Concat(sizes, records, texts, []byte(built)), err
}

func sections(file string) (records, texts string, keys table.Table) {
	first := 4 + recordBytes*int(glossAt(file))
	second := first + int(glossAt(file[2:]))
	return file[4:first], file[first:second], table.Table(file[second:])
}

func phrasesKey(concept Gloss) string { return "+" + concept.bytes() }

func (g Gloss) record() string { return records[int(g)*recordBytes:][:recordBytes] }
func (g Gloss) bytes() string  { return string([]byte{byte(g), byte(g >> 8)}) }

func glossAt(bytes string) Gloss { return Gloss(bytes[0]) | Gloss(bytes[1])<<8 }
