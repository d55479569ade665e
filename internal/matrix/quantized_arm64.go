package matrix

import "golang.org/x/sys/cpu"

var hasSDOT = cpu.ARM64.HasASIMDDP

// roundedRows are up to four rows of inputs. SDOT takes them signed, so they need no inputZero.
type roundedRows struct {
	inputs [tileRows][mostInner]int8 //nolint:unused // the assembly's
	scales [tileRows]float32         //nolint:unused // the assembly's
}

func quantizedProduct(m, base, x Matrix, q *Quantized) {
	if !hasSDOT {
		plainQuantizedProduct(m, base, x, q)
		return
	}
	var rounded roundedRows
	for from := 0; from < x.Rows; from += tileRows {
		to := min(from+tileRows, x.Rows)
		out, added, inputs := m.Slice(from, to), base.Slice(from, to), x.Slice(from, to)
		roundNEON(&rounded, &inputs, smallest, inputLimit)
		sumSDOT(&out, &added, &rounded, q)
	}
}

//go:noescape
func roundNEON(rounded *roundedRows, x *Matrix, least, limit float32)

//go:noescape
func sumSDOT(m, base *Matrix, rounded *roundedRows, q *Quantized)
