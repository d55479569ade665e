package matrix

import "testing"

func TestNarrowKernelsGiveThePlainRoutinesBits(t *testing.T) {
	defer func(wide, integer bool) { hasAVX512, hasVNNI = wide, integer }(hasAVX512, hasVNNI)
	hasAVX512, hasVNNI = false, false
	checkKernelsAgainstPlain(t)
	checkQuantizedProduct(t)
	TestScanItemsGivesScansBits(t)
}
