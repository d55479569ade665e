package matrix

// An Item is what one place of a sequence gives to ScanItems: keep, add and its own numbers, WideLanes of each.
type Item [3 * WideLanes]float32

// ScanItems sets own to the items' own numbers, and scanned to their Scan, of which the first half of
// the columns runs Down and the second Up. It reads the items where they lie, which saves a copy.
func ScanItems(scanned, own Matrix, items []*Item) {
	scanned.fits(len(items), WideLanes)
	own.fits(len(items), WideLanes)
	if len(items) > 0 {
		scanItems(scanned, own, items)
	}
}

func plainScanItems(scanned, own Matrix, items []*Item) {
	const half = WideLanes / 2
	var state [WideLanes]float32
	for down, item := range items {
		copy(own.Row(down), item[2*WideLanes:])
		for side, r := range [2]int{down, len(items) - 1 - down} {
			out := scanned.Row(r)
			for c := side * half; c < (side+1)*half; c++ {
				state[c] = float32(items[r][c]*state[c]) + items[r][WideLanes+c]
				out[c] = state[c]
			}
		}
	}
}
