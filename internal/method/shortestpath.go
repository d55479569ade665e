package method

import (
	"context"
	"math"
	"slices"

	"github.com/chorus/chorus/internal/graph"
)

const (
	// leastSimilarity joins sentences that share nothing, at a high cost, so
	// that a path of the wanted length always exists.
	leastSimilarity = 0.01
	// longestStep is in mean steps. It keeps the search quadratic for long summaries.
	longestStep = 8
)

// shortestPath takes the sentences on the cheapest path from the first to the
// last, so that the summary moves through the text without sudden shifts.
func shortestPath(ctx context.Context, in *Input) (Result, error) {
	listed, err := in.shortlist(ctx)
	if err != nil {
		return Result{}, err
	}
	sentences := in.different(slices.Values(listed), len(listed))
	scores := make([]float64, len(in.Corpus.Sentences))
	if len(sentences) == 0 {
		return Result{Scores: scores}, nil
	}
	rows, err := in.rows(ctx, sentences)
	if err != nil {
		return Result{}, err
	}
	summary := in.newSelection()
	for _, node := range cheapestPath(ctx, rows, len(sentences), in.stops(sentences)) {
		scores[sentences[node]] = 1
		summary.offer(sentences[node])
	}
	// Words left over are no reason to leave the path, but sentences still owed are.
	if in.Budget.Words == 0 || len(summary.chosen) == 0 {
		summary.fill(in.ranking(scores))
	}
	slices.Sort(summary.chosen)
	return Result{Chosen: summary.chosen, Scores: scores}, ctx.Err()
}

// stops returns how many of sentences the budget holds, at their mean length.
func (in *Input) stops(sentences []int) int {
	stops := min(in.newSelection().maxSentences, len(sentences))
	if in.Budget.Words == 0 {
		return stops
	}
	words := 1.0
	for _, sentence := range sentences {
		words += float64(in.Corpus.Sentences[sentence].Length)
	}
	return max(1, int(min(float64(stops), float64(in.Budget.Words)*float64(len(sentences))/words)))
}

// cheapestPath returns the forward path of so many stops from node 0 to node
// n-1. The step from i to j costs (j - i)² / (similarity + leastSimilarity).
func cheapestPath(ctx context.Context, rows graph.Rows, n, stops int) []int {
	if stops == 1 {
		return []int{0}
	}
	// Stop s can only be at nodes s to s+slack. cost[s][k] is that of the cheapest
	// way to make stop s at node s+k, and from[s][k] the stop before.
	slack, reach := n-stops, longestStep*n/(stops-1)
	cost, from := make([][]float64, stops), make([][]int32, stops)
	for s := range stops {
		cost[s], from[s] = slices.Repeat([]float64{math.Inf(1)}, slack+1), make([]int32, slack+1)
	}
	cost[0][0] = 0
	steps := make([]float64, n)
	for i := 0; i < n && ctx.Err() == nil; i++ {
		clear(steps)
		rows(i, steps)
		last := min(n-1, i+reach)
		for j := i + 1; j <= last; j++ {
			steps[j] = float64((j-i)*(j-i)) / (steps[j] + leastSimilarity)
		}
		for s := max(0, i-slack); s <= min(i, stops-2); s++ {
			for j := i + 1; j <= min(last, s+1+slack); j++ {
				if total, k := cost[s][i-s]+steps[j], j-s-1; total < cost[s+1][k] {
					cost[s+1][k], from[s+1][k] = total, int32(i)
				}
			}
		}
	}
	path := make([]int, stops)
	path[stops-1] = n - 1
	for s := stops - 1; s > 0 && ctx.Err() == nil; s-- {
		path[s-1] = int(from[s][path[s]-s])
	}
	return path
}
