package wordnet

import (
	_ "embed" // the table
	"encoding/binary"

	"github.com/chorus/chorus/internal/wordnet/table"
)

// hypernyms maps a synset to its parents, 4 bytes each.
//
//go:embed data/hypernyms.bin
var hypernyms table.Table

// A Synset is one meaning that synonyms share: its part of speech in the high
// byte, and its offset in that part's database file. Zero is no synset.
type Synset uint32

func synsetAt(record string) Synset { return Synset(binary.LittleEndian.Uint32([]byte(record[:4]))) }

func (s Synset) part() Part { return Part(s >> 24) }

// anyVerb stands above WordNet's hundreds of separate trees of verbs, so that
// any two verbs have a path between them.
const anyVerb = Synset(Verb) << 24

// Parents returns the synsets that s is a kind or an instance of. Adjectives
// and adverbs have none.
func (s Synset) Parents() []Synset {
	var parents []Synset
	key := binary.LittleEndian.AppendUint32(nil, uint32(s))
	for _, rest := hypernyms.Find(string(key), ""); rest != ""; rest = rest[4:] {
		parents = append(parents, synsetAt(rest))
	}
	if parents == nil && s.part() == Verb && s != anyVerb {
		return []Synset{anyVerb}
	}
	return parents
}
