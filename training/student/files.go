package main

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"os"

	"github.com/chorus/chorus/internal/atomicfile"
	"github.com/chorus/chorus/internal/model"
)

func readLines[T any](path string) (values []T, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	for lines := json.NewDecoder(bufio.NewReader(file)); lines.More(); {
		var value T
		if err := lines.Decode(&value); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		values = append(values, value)
	}
	return values, nil
}

func writeLines(path string, texts []string) error {
	var file bytes.Buffer
	lines := json.NewEncoder(&file)
	for _, text := range texts {
		if err := lines.Encode(text); err != nil {
			return err
		}
	}
	return atomicfile.WriteBytes(path, file.Bytes())
}

// readVectors reads the texts of NAME.jsonl, and the teacher's vector of each.
func readVectors(f folders, name string) ([]string, []model.Meaning, error) {
	texts, err := readLines[string](f.inWork(name + ".jsonl"))
	if err != nil {
		return nil, nil, err
	}
	file, err := os.ReadFile(f.inWork(name + ".vectors"))
	if err != nil {
		return nil, nil, err
	}
	if len(file) != 4*model.MeaningSize*len(texts) {
		return nil, nil, fmt.Errorf("%s.vectors is not of %[1]s.jsonl; run meaning.py again", name)
	}
	vectors := make([]model.Meaning, len(texts))
	for i := range len(file) / 4 {
		vectors[i/model.MeaningSize][i%model.MeaningSize] = math.Float32frombits(binary.LittleEndian.Uint32(file[4*i:]))
	}
	return texts, vectors, nil
}

func readModel(path string) (*model.Model, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return model.Decode(file)
}
