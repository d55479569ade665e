package matrix

func scanItems(scanned, own Matrix, items []*Item) {
	if !hasAVX2 {
		plainScanItems(scanned, own, items)
		return
	}
	j := jobOf(scanned, own, own)
	scanItemsAVX2(&j, &items[0])
}

//go:noescape
func scanItemsAVX2(j *job, items **Item)
