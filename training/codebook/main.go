// Command codebook fits the weights with which a codebook's points are matched, or scores them.
//
//	go run ./training/codebook fit DATA internal/coder/weights.go training/points/scored/*.json
//	go run ./training/codebook score DATA DATA/points/*.json
//
// Fit again when the classifier of points or its catalogue changes. It takes under a minute. Never fit on the groups that are scored.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
)

func main() {
	if err := run(context.Background(), os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, args []string) error {
	switch {
	case len(args) > 3 && args[0] == "fit":
		groups, err := readGroups(ctx, args[1], args[3:])
		if err != nil {
			return err
		}
		weights, err := fit(ctx, groups)
		if err != nil {
			return err
		}
		return os.WriteFile(args[2], source(weights), 0o644)
	case len(args) > 2 && args[0] == "score":
		groups, err := readGroups(ctx, args[1], args[2:])
		if err != nil {
			return err
		}
		return score(ctx, os.Stdout, groups)
	}
	return fmt.Errorf("usage: %s fit DATA OUT.go LABELS.json... | score DATA LABELS.json", os.Args[0])
}
