package matrix

func scanItems(scanned, own Matrix, items []*Item) { scanItemsNEON(&scanned, &own, items) }

//go:noescape
func scanItemsNEON(scanned, own *Matrix, items []*Item)
