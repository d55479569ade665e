package sentiment

import (
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/chorus/chorus/internal/atomicfile"
	"github.com/chorus/chorus/internal/text"
)

// FileName is the file that holds a Network in its folder.
const FileName = "sentiment.bin"

const (
	magic         = "chorus sentiment"
	formatVersion = 1
)

// A file is magic, the version, a header, the languages, the word table's
// slots and entries, and a CRC-32 of all that. Numbers are little-endian.
type header struct {
	LanguageBytes, SlotBytes, EntryBytes uint32
	Band                                 float32
	Weights                              weights
}

var errDamaged = errors.New("the file is damaged; copy it or train it again")

//go:embed sentiment.bin
var builtinFile []byte

var builtin = sync.OnceValue(func() *Network {
	network, err := decode(builtinFile)
	if err != nil {
		panic("built-in sentiment model: " + err.Error())
	}
	network.ownsMemo = true
	return network
})

// Builtin returns the English model that ships in the binary.
func Builtin() *Network { return builtin() }

// Load reads the network that Save wrote into a folder.
func Load(dir string) (*Network, error) {
	path := filepath.Join(dir, FileName)
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("sentiment model: %w; name a folder that `chorus train sentiment` wrote", err)
	}
	network, err := decode(file)
	if err == nil {
		body, sum := file[:len(file)-crc32.Size], file[len(file)-crc32.Size:]
		if crc32.ChecksumIEEE(body) != binary.LittleEndian.Uint32(sum) || !network.words.sound() {
			err = errDamaged
		}
	}
	if err != nil {
		return nil, fmt.Errorf("sentiment model %s: %w", path, err)
	}
	return network, nil
}

func decode(file []byte) (*Network, error) {
	if len(file) < len(magic)+4 || string(file[:len(magic)]) != magic {
		return nil, errors.New("the file is not a chorus sentiment model")
	}
	if version := binary.LittleEndian.Uint32(file[len(magic):]); version != formatVersion {
		return nil, fmt.Errorf("the file has format %d and this chorus reads format %d; train it again", version, formatVersion)
	}
	var head header
	rest := file[len(magic)+4:]
	size, err := binary.Decode(rest, binary.LittleEndian, &head)
	if err != nil || int64(len(rest)-size) != int64(head.LanguageBytes)+int64(head.SlotBytes)+int64(head.EntryBytes)+crc32.Size {
		return nil, errDamaged
	}
	rest = rest[size:]
	var languages []text.Language
	for language := range strings.SplitAfterSeq(string(rest[:head.LanguageBytes]), " ") {
		if code, whole := strings.CutSuffix(language, " "); whole {
			languages = append(languages, text.Language(code))
		}
	}
	rest = rest[head.LanguageBytes:]
	words := wordTable{slots: rest[:head.SlotBytes], entries: rest[head.SlotBytes:][:head.EntryBytes]}
	return newNetwork(languages, head.Band, &head.Weights, words), nil
}

func newNetwork(languages []text.Language, band float32, w *weights, words wordTable) *Network {
	return &Network{languages: languages, band: band, weights: *w, words: words, projected: make([]atomic.Pointer[features], words.size())}
}

// Save writes the network into a folder, which it makes if need be. The file
// is written whole or not at all.
func (n *Network) Save(dir string) error {
	var languages []byte
	for _, language := range n.languages {
		languages = append(append(languages, language...), ' ')
	}
	head := header{uint32(len(languages)), uint32(len(n.words.slots)), uint32(len(n.words.entries)), n.band, n.weights}
	file, err := binary.Append(binary.LittleEndian.AppendUint32([]byte(magic), formatVersion), binary.LittleEndian, &head)
	if err != nil {
		return err
	}
	file = slices.Concat(file, languages, n.words.slots, n.words.entries)
	file = binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file))
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return atomicfile.WriteBytes(filepath.Join(dir, FileName), file)
}
