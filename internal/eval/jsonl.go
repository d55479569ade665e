package eval

import (
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"runtime"

	"github.com/chorus/chorus/internal/parallel"
)

var byteOrderMark = []byte("\ufeff")

// A numbered value knows its line in a file, from 1.
type numbered[T any] struct {
	line  int
	value T
}

// decodeLines decodes JSON Lines on every core, skipping blank lines.
func decodeLines[T any](name string, content []byte) ([]numbered[T], error) {
	var lines [][]byte
	var records []numbered[T]
	number := 0
	for line := range bytes.Lines(bytes.TrimPrefix(content, byteOrderMark)) {
		if number++; len(bytes.TrimSpace(line)) > 0 {
			lines, records = append(lines, line), append(records, numbered[T]{line: number})
		}
	}
	const chunkSize = 64
	failures := make([]error, parallel.Count(len(lines), chunkSize))
	parallel.Chunks(len(lines), chunkSize, runtime.GOMAXPROCS(0), func(chunk, from, to int) {
		for i := from; i < to && failures[chunk] == nil; i++ {
			if err := json.Unmarshal(lines[i], &records[i].value); err != nil {
				failures[chunk] = atLine(name, records[i].line, explain(err))
			}
		}
	})
	return records, cmp.Or(failures...)
}

// explain words a decoding error without Go's types.
func explain(err error) error {
	if wrongType, ok := errors.AsType[*json.SemanticError](err); ok {
		if wrongType.JSONPointer == "" {
			return errors.New("each line must be one JSON object")
		}
		return fmt.Errorf("%q holds the wrong kind of value", wrongType.JSONPointer[1:])
	}
	return fmt.Errorf("each line must be one JSON object, in UTF-8: %w", err)
}

func atLine(name string, line int, err error) error {
	return fmt.Errorf("%s, line %d: %w", name, line, err)
}

// texts is a list of strings, which may be written as one string.
type texts []string

func (t *texts) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() == '"' {
		*t = texts{""}
		return json.UnmarshalDecode(decoder, &(*t)[0])
	}
	return json.UnmarshalDecode(decoder, (*[]string)(t))
}
