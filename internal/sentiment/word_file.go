package sentiment

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/text"
)

// A WordNetwork is stored as a header, the languages, and the word table's slots and entries.
type header struct {
	LanguageBytes, SlotBytes, EntryBytes uint32
	Band                                 float32
	Weights                              weights
}

func (n *WordNetwork) encode() (uint32, []byte, error) {
	var languages []byte
	for _, language := range n.languages {
		languages = append(append(languages, language...), ' ')
	}
	head, err := binary.Append(nil, binary.LittleEndian, &header{uint32(len(languages)), uint32(len(n.words.slots)), uint32(len(n.words.entries)), n.band, n.weights})
	return wordFormat, slices.Concat(head, languages, n.words.slots, n.words.entries), err
}

func decodeWords(body []byte) (Trained, error) {
	var head header
	size, err := binary.Decode(body, binary.LittleEndian, &head)
	if err != nil || int64(len(body)-size) != int64(head.LanguageBytes)+int64(head.SlotBytes)+int64(head.EntryBytes) {
		return nil, model.ErrDamaged
	}
	body = body[size:]
	var languages []text.Language
	for language := range strings.SplitAfterSeq(string(body[:head.LanguageBytes]), " ") {
		if code, whole := strings.CutSuffix(language, " "); whole {
			languages = append(languages, text.Language(code))
		}
	}
	body = body[head.LanguageBytes:]
	words := wordTable{slots: body[:head.SlotBytes], entries: body[head.SlotBytes:]}
	if !words.sound() {
		return nil, model.ErrDamaged
	}
	return newWordNetwork(languages, head.Band, &head.Weights, words), nil
}
