package sentiment

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"

	"github.com/chorus/chorus/internal/atomicfile"
	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/text"
)

// FileName is the file that holds a Trained model in its folder.
const FileName = "sentiment.bin"

// A file is magic, its format, the model, and a CRC-32 of all that. Numbers are little-endian.
const magic = "chorus sentiment"

// The formats hold a WordNetwork and a Network.
const wordFormat, pieceFormat = 1, 2

// A Trained model is one that can be saved and adapted.
type Trained interface {
	Model
	// Languages returns those that it reads.
	Languages() []text.Language
	encode() (format uint32, body []byte, err error)
	// pupil returns nil if the model is no start for a corpus that is mostly in some languages.
	pupil(corpus *text.Corpus, languages []text.Language) pupil
}

func (n *Network) encode() (uint32, []byte, error) { return pieceFormat, n.model.Encode(), nil }

// Load reads the model that Save wrote into a folder.
func Load(dir string) (Trained, error) {
	path := filepath.Join(dir, FileName)
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("sentiment model: %w; name a folder that `chorus train sentiment` wrote", err)
	}
	trained, err := decode(file)
	if err != nil {
		return nil, fmt.Errorf("sentiment model %s: %w", path, err)
	}
	return trained, nil
}

func decode(file []byte) (Trained, error) {
	const bodyAt = len(magic) + 4
	if len(file) < bodyAt || string(file[:len(magic)]) != magic {
		return nil, errors.New("the file is not a chorus sentiment model")
	}
	format, end := binary.LittleEndian.Uint32(file[len(magic):]), len(file)-crc32.Size
	switch {
	case format != wordFormat && format != pieceFormat:
		return nil, fmt.Errorf("the file has format %d and this chorus reads formats 1 and 2; use a newer chorus", format)
	case end < bodyAt || crc32.ChecksumIEEE(file[:end]) != binary.LittleEndian.Uint32(file[end:]):
		return nil, model.ErrDamaged
	case format == wordFormat:
		return decodeWords(file[bodyAt:end])
	}
	decoded, err := model.Decode(file[bodyAt:end])
	return &Network{decoded}, err
}

// Save writes a model into a folder, which it makes if need be. The file is written whole or not at all.
func Save(trained Trained, dir string) error {
	format, body, err := trained.encode()
	if err != nil {
		return err
	}
	file := append(binary.LittleEndian.AppendUint32([]byte(magic), format), body...)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return atomicfile.WriteBytes(filepath.Join(dir, FileName), binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file)))
}
