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
	for i := 0; i < n-1 && ctx.Err() == nil; i++ {
		clear(steps[i:])
		rows(i, steps)
		last := min(n-1, i+reach)
		price(steps[i+1 : last+1])
		for s := max(0, i-slack); s <= min(i, stops-2); s++ {
			first, end := i+1, min(last, s+1+slack)+1
			if s == stops-2 {
				first = n - 1
			}
			// A way that costs as much as a whole path that is known leads nowhere.
			if paid := cost[s][i-s]; paid < cost[stops-1][slack] && first < end {
				relax(cost[s+1][first-s-1:], from[s+1][first-s-1:], steps[first:end], paid, int32(i))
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

// price turns a node's similarities to the nodes after it into the costs of stepping there.
func price(steps []float64) {
	distance := 0.0
	for j, similarity := range steps {
		distance++
		steps[j] = distance * distance / (similarity + leastSimilarity)
	}
}

// relax takes each of the steps from a node that makes a cheaper way than is known.
func relax(cost []float64, from []int32, steps []float64, paid float64, node int32) {
	cost = cost[:len(steps)]
	for j, step := range steps {
		if total := paid + step; total < cost[j] {
			cost[j], from[j] = total, node
		}
	}
}
