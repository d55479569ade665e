// Package graph ranks the nodes of a similarity graph without building it.
//
// PageRank, HITS and degree need only the product W·v of the weight matrix and
// a vector, and for most similarities that costs time linear in the number of
// words. So a similarity is an Operator, and any ranker takes any Operator.
//
// What needs single edges, such as a threshold, takes a similarity's Rows and
// stores them in a Matrix, which is quadratic and meant for some thousands of
// nodes.
//
// Work is cut into pieces that depend on the input alone, so results have the
// same bits at any number of workers.
package graph

import "github.com/chorus/chorus/internal/parallel"

// An Operator is a symmetric matrix W of non-negative edge weights, with no
// edge from a node to itself. It is not safe for concurrent use.
type Operator interface {
	// Len returns the number of nodes.
	Len() int
	// Apply sets dst to W·v. A node with no edges gets exactly 0.
	Apply(dst, v []float64)
}

// chunk is enough nodes to be worth handing to another core.
const chunk = 1 << 14

// A Weighted is one term of a Sum.
type Weighted struct {
	Weight float64
	Operator
}

type sum struct {
	terms   []Weighted
	product []float64
}

// Sum returns the weighted sum of one or more operators on the same nodes.
func Sum(terms ...Weighted) Operator { return &sum{terms, make([]float64, terms[0].Len())} }

func (s *sum) Len() int { return len(s.product) }

func (s *sum) Apply(dst, v []float64) {
	clear(dst)
	for _, term := range s.terms {
		term.Apply(s.product, v)
		for i, x := range s.product {
			dst[i] += term.Weight * x
		}
	}
}

// each calls work on runs that cover [0, n). It spares small graphs, of which
// a run may have thousands, the cost of sharing work out.
func each(n, size, workers int, work func(chunk, from, to int)) {
	if n <= size {
		work(0, 0, n)
		return
	}
	parallel.Chunks(n, size, workers, work)
}

func total(values []float64) (sum float64) {
	for _, x := range values {
		sum += x
	}
	return sum
}

// lanes gathers a sum of vectors: each lane adds up its own run of nodes, so
// that cores never write to the same place.
type lanes struct {
	sums [][]float64
	// size is the number of nodes in a lane.
	size int
}

// newLanes makes at most eight lanes, as each costs a vector of the given width.
func newLanes(n, width int) lanes {
	l := lanes{size: max(chunk, parallel.Count(n, 8))}
	for range max(1, parallel.Count(n, l.size)) {
		l.sums = append(l.sums, make([]float64, width))
	}
	return l
}

// merge adds the other lanes to the first, and returns it.
func (l lanes) merge() []float64 {
	for _, lane := range l.sums[1:] {
		for i, x := range lane {
			l.sums[0][i] += x
		}
	}
	return l.sums[0]
}
