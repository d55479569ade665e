package neural

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"

	"github.com/chorus/chorus/neural/internal/tokenizer"
)

// weightsPaths returns the one file of the weights, or else their shards.
func (m *model) weightsPaths(ctx context.Context) (paths []string, err error) {
	path, missing := m.source.Path(ctx, weightsFile)
	if !errors.Is(missing, fs.ErrNotExist) {
		return []string{path}, missing
	}
	var index struct {
		Shards map[string]string `json:"weight_map"`
	}
	if err := m.readOptional(ctx, shardsFile, &index); err != nil {
		return nil, err
	}
	if len(index.Shards) == 0 {
		return nil, fmt.Errorf("%w; weights must be in that file or in shards of it, as save_pretrained of Python's transformers writes them", missing)
	}
	// A name becomes part of a URL and of a path in the cache.
	plain := regexp.MustCompile(`^\w[\w.-]*$`)
	for _, shard := range slices.Compact(slices.Sorted(maps.Values(index.Shards))) {
		if !plain.MatchString(shard) {
			return nil, fmt.Errorf("%s: %.80q is not the name of a file beside it", shardsFile, shard)
		}
		if path, err = m.source.Path(ctx, shard); err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}

// readVocabulary reads tokenizer.json, or else the older files of BERT or of RoBERTa and BART.
func (m *model) readVocabulary(ctx context.Context) (*tokenizer.Tokenizer, error) {
	var missing error
	for _, form := range []struct {
		file  string
		parse func([]byte) (*tokenizer.Tokenizer, error)
	}{
		{tokenizerFile, tokenizer.Parse},
		{vocabularyFile, func(content []byte) (*tokenizer.Tokenizer, error) { return m.parseWordPieces(ctx, content) }},
		{piecesFile, func(content []byte) (*tokenizer.Tokenizer, error) { return m.parseBytePairs(ctx, content) }},
	} {
		content, err := m.source.Read(ctx, form.file)
		switch {
		case err == nil:
			return form.parse(content)
		case !errors.Is(err, fs.ErrNotExist):
			return nil, err
		case missing == nil:
			missing = err
		}
	}
	return nil, fmt.Errorf("%w; save_pretrained of Python's AutoTokenizer writes it", missing)
}

func (m *model) parseWordPieces(ctx context.Context, vocabulary []byte) (*tokenizer.Tokenizer, error) {
	config := struct {
		Lowercase    bool  `json:"do_lower_case"`
		StripAccents *bool `json:"strip_accents"`
	}{Lowercase: true}
	if err := m.readOptional(ctx, tokenizerConfigFile, &config); err != nil {
		return nil, err
	}
	return tokenizer.ParseVocabulary(vocabulary, config.Lowercase, config.StripAccents)
}

func (m *model) parseBytePairs(ctx context.Context, pieces json.RawMessage) (*tokenizer.Tokenizer, error) {
	merges, err := m.source.Read(ctx, mergesFile)
	if err != nil {
		return nil, err
	}
	return tokenizer.ParseBytePairs(pieces, string(merges))
}
