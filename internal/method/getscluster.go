package method

import (
	"cmp"
	"context"
	"slices"

	"github.com/chorus/chorus/internal/graph"
)

// getsCluster is Algorithm 2 of the GETS paper: the graph's weak edges are cut,
// and each piece that is left gives an equal share of the summary.
func getsCluster(ctx context.Context, in *Input) (Result, error) {
	rank, err := in.centrality(ctx, (*Input).gets)
	if err != nil {
		return Result{}, err
	}
	if in.prior == nil {
		in.prior = slices.Clone(rank)
	}
	edges, err := in.strongEdges(ctx)
	if err != nil {
		return Result{}, err
	}
	// Eq. 15: a sentence's rank in its cluster is its degree there.
	for i, degree := range graph.Degree(edges) {
		rank[i] += degree
	}
	scaleToBest(rank)

	best := in.different(in.ranking(rank), MaxPairwise)
	turns := takeTurns(clusters(best, edges.Components()))
	summary := in.newSelection()
	summary.fill(followedBy(turns, in.ranking(rank)))
	return Result{Chosen: summary.chosen, Scores: rank}, nil
}

// strongEdges returns the edges above β, which unless given is their third quartile.
func (in *Input) strongEdges(ctx context.Context) (graph.Matrix, error) {
	if beta := in.Params.Beta; beta != nil {
		return in.matrix(ctx, *beta)
	}
	sentences, rows, err := in.shortlistRows(ctx)
	if err != nil {
		return nil, err
	}
	return graph.AboveQuantile(ctx, len(in.Corpus.Sentences), sentences, rows, 0.75, in.Workers)
}

// clusters splits ranked sentences by component, the largest first. Those that
// stand alone are pooled into one, which comes last.
func clusters(ranked, component []int) [][]int {
	size := make([]int, len(component))
	for _, label := range component {
		size[label]++
	}
	var found [][]int
	var alone []int
	place := map[int]int{}
	for _, sentence := range ranked {
		label := component[sentence]
		if size[label] == 1 {
			alone = append(alone, sentence)
			continue
		}
		if _, known := place[label]; !known {
			place[label], found = len(found), append(found, nil)
		}
		found[place[label]] = append(found[place[label]], sentence)
	}
	slices.SortStableFunc(found, func(a, b []int) int { return cmp.Compare(size[component[b[0]]], size[component[a[0]]]) })
	return append(found, alone)
}

// takeTurns lists the first of each cluster, then the second of each, and so on.
func takeTurns(clusters [][]int) (order []int) {
	for turn := 0; len(clusters) > 0; turn++ {
		clusters = slices.DeleteFunc(clusters, func(cluster []int) bool { return len(cluster) == turn })
		for _, cluster := range clusters {
			order = append(order, cluster[turn])
		}
	}
	return order
}
