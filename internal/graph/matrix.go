package graph

import (
	"context"
	"slices"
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
// the listed ones.
func NewMatrix(ctx context.Context, n int, nodes []int, rows Rows, workers int) (Matrix, error) {
	m := make(Matrix, n)
	each(len(nodes), 64, workers, func(_, from, to int) {
		weights, edges := make([]float64, len(nodes)), make([]Edge, len(nodes))
		for i := from; i < to && ctx.Err() == nil; i++ {
			rows(i, weights)
			kept := 0
			for j := i + 1; j < len(nodes); j++ {
				// Written first and kept after, so that there is no branch to mispredict.
				edges[kept] = Edge{int32(nodes[j]), float32(weights[j])}
				if weights[j] > 0 {
					kept++
				}
			}
			m[nodes[i]] = slices.Clone(edges[:kept])
			clear(weights[i:])
		}
	})
	return m, ctx.Err()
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

// KeepAbove removes the edges that weigh threshold or less.
func (m Matrix) KeepAbove(threshold float64) {
	for i, edges := range m {
		m[i] = slices.DeleteFunc(edges, func(edge Edge) bool { return edge.Weight <= float32(threshold) })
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

// Quantile returns the weight below which a share q of the edges lie,
// interpolating between the two nearest. It is 0 if there are no edges.
func (m Matrix) Quantile(q float64) float64 {
	var weights []float32
	for _, edges := range m {
		for _, edge := range edges {
			weights = append(weights, edge.Weight)
		}
	}
	if len(weights) == 0 {
		return 0
	}
	slices.Sort(weights)
	place := q * float64(len(weights)-1)
	below := int(place)
	low, high := float64(weights[below]), float64(weights[min(below+1, len(weights)-1)])
	return low + (place-float64(below))*(high-low)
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
		for _, edge := range edges {
			a, b := find(i), find(int(edge.To))
			label[max(a, b)] = min(a, b)
		}
	}
	for node := range label {
		label[node] = find(node)
	}
	return label
}
