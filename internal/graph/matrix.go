package graph

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/chorus/chorus/internal/parallel"
)

// Rows gives a similarity's single edges among a list of nodes. It sets
// weights[j], which is zero, for each j > i. It is safe for concurrent use.
type Rows func(i int, weights []float64)

// All returns the list of the nodes from 0 to n-1.
func All(n int) []int {
	nodes := make([]int, n)
	for i := range nodes {
		nodes[i] = i
	}
	return nodes
}

// An Edge joins a node to another.
type Edge struct {
	To     int32
	Weight float32
}

// A Matrix is an Operator that stores its edges, each under one of its two nodes.
type Matrix [][]Edge

// NewMatrix returns a graph of n nodes, with the edges that rows gives among
// the listed ones and that weigh more than threshold.
func NewMatrix(ctx context.Context, n int, nodes []int, rows Rows, threshold float64, workers int) (Matrix, error) {
	m, _ := collect(ctx, n, nodes, rows, float32(threshold), 1, workers)
	return m, ctx.Err()
}

// collect stores the edges above threshold in one row of every step. It also
// returns the number of all edges in those rows, stored or not.
func collect(ctx context.Context, n int, nodes []int, rows Rows, threshold float32, step, workers int) (Matrix, int) {
	m := make(Matrix, n)
	var seen atomic.Int64
	each(parallel.Count(len(nodes), step), 256, workers, func(_, from, to int) {
		weights, room := make([]float64, len(nodes)), make([]Edge, len(nodes))
		for i := from * step; i < to*step && ctx.Err() == nil; i += step {
			rows(i, weights)
			kept, all := sift(room, nodes[i+1:], weights[i+1:], threshold)
			m[nodes[i]] = slices.Clone(room[:kept])
			seen.Add(int64(all))
			clear(weights[i:])
		}
	})
	return m, int(seen.Load())
}

// sift writes a row's edges above threshold to room, and counts those and all.
func sift(room []Edge, nodes []int, weights []float64, threshold float32) (kept, all int) {
	for j, node := range nodes {
		// Written first and kept after, so that there is no branch to mispredict.
		weight := float32(weights[j])
		room[kept] = Edge{int32(node), weight}
		kept += oneIf(weight > threshold)
		all += oneIf(weight > 0)
	}
	return kept, all
}

// oneIf compiles to no branch.
func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// Len returns the number of nodes.
func (m Matrix) Len() int { return len(m) }

// Apply sets dst to W·v.
func (m Matrix) Apply(dst, v []float64) {
	clear(dst)
	for i, edges := range m {
		sum, own := 0.0, v[i]
		for _, edge := range edges {
			weight := float64(edge.Weight)
			sum += weight * v[edge.To]
			dst[edge.To] += weight * own
		}
		dst[i] += sum
	}
}

// Unweight gives every edge a weight of 1.
func (m Matrix) Unweight() {
	for _, edges := range m {
		for k := range edges {
			edges[k].Weight = 1
		}
	}
}

// Components labels each node with the first node that it is connected to.
func (m Matrix) Components() []int {
	label := All(len(m))
	find := func(node int) int {
		for label[node] != node {
			label[node] = label[label[node]]
			node = label[node]
		}
		return node
	}
	for i, edges := range m {
		own := find(i)
		for _, edge := range edges {
			// In a dense graph nearly every edge joins what is joined already.
			if label[edge.To] != own {
				other := find(int(edge.To))
				label[max(own, other)], own = min(own, other), min(own, other)
			}
		}
	}
	for node := range label {
		label[node] = find(node)
	}
	return label
}
