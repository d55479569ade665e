package main

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/input"
)

const smallRows = 200

// The rows get made-up dates over ten weeks. compare sets the last five against the rest.
var firstDay, middleDay = time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC), time.Date(2025, 2, 5, 0, 0, 0, 0, time.UTC)

// A workload is a CSV file, and the same as bytes and as documents.
type workload struct {
	name, path, question string
	isEnglish            bool
	data                 []byte
	documents            []chorus.Document
}

// writeWorkloads makes a small and a large file of each of two sets that bench/speed.py does not use.
func writeWorkloads(ctx context.Context, data, folder string) (all []*workload, err error) {
	for _, set := range []workload{
		{name: "English", path: "more-reviews/games.csv.gz", question: "does the game crash?", isEnglish: true},
		{name: "Chinese", path: "exports/waimai_zh.csv", question: "送餐慢吗"},
	} {
		export, err := input.Read(ctx, input.Options{}, filepath.Join(data, set.path))
		if err != nil {
			return nil, err
		}
		documents := export.Documents
		rand.New(rand.NewPCG(1, 1)).Shuffle(len(documents), func(a, b int) { documents[a], documents[b] = documents[b], documents[a] })
		for _, rows := range []int{smallRows, len(documents)} {
			in := set
			in.name, in.path = fmt.Sprintf("%s, %d reviews", set.name, rows), filepath.Join(folder, fmt.Sprintf("%s-%d.csv", set.name, rows))
			if err := in.write(ctx, documents[:rows]); err != nil {
				return nil, err
			}
			all = append(all, &in)
		}
	}
	return all, nil
}

func (in *workload) write(ctx context.Context, documents []chorus.Document) error {
	rows := [][]string{{"product", "date", "rating", "text"}}
	for index, d := range documents {
		rating := ""
		if d.Rating != nil {
			rating = strconv.FormatFloat(*d.Rating, 'f', -1, 64)
		}
		rows = append(rows, []string{d.Group, firstDay.AddDate(0, 0, 70*index/len(documents)).Format(time.DateOnly), rating, d.Text})
	}
	var file bytes.Buffer
	if err := csv.NewWriter(&file).WriteAll(rows); err != nil {
		return err
	}
	in.data = file.Bytes()
	if err := os.WriteFile(in.path, in.data, 0o600); err != nil {
		return err
	}
	export, err := input.Read(ctx, input.Options{}, in.path)
	in.documents = export.Documents
	return err
}
