package matrix

func scanItems(scanned, own Matrix, items []*Item) {
	if !hasAVX2 {
		plainScanItems(scanned, own, items)
		return
	}
	if j := jobOf(scanned, own, own); hasAVX512 {
		scanItemsAVX512(&j, &items[0])
	} else {
		scanItemsAVX2(&j, &items[0])
	}
}

//go:noescape
func scanItemsAVX512(j *job, items **Item)

//go:noescape
func scanItemsAVX2(j *job, items **Item)
