package change

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/trend"
)

// A Place is the value of a field, or the product if Field is empty, that holds most of a change.
type Place struct {
	Field, Value string
	// Inside and Outside are the point's shares there and elsewhere, in the period that has more of it.
	Inside, Outside trend.Share
	logP            float64
}

// placesOf returns the surest value of up to two fields. It has over half of the change's surplus,
// so that a value that always had the complaint is not blamed, and twice the share of the rest.
func placesOf(f verdict, c *counts) (places []Place) {
	const mostPlaces, fewest, leastRatio, unlikely = 2, 4, 2, 0.01
	all, tries := c.all.of(f.index), 0
	whole := all.share(f.high)
	for key, t := range c.segments {
		own := t.of(f.index)
		inside, usual := own.share(f.high), own.share(f.low)
		if inside.Of < fewest || inside.Of == whole.Of {
			continue
		}
		if tries++; usual.Of == 0 { // a new version has no past of its own
			usual = all.share(f.low)
		}
		if inside.Documents < fewest || 2*surplus(inside, usual) <= surplus(whole, all.share(f.low)) {
			continue
		}
		var e excess
		outside := trend.Share{Documents: whole.Documents - inside.Documents, Of: whole.Of - inside.Of}
		if e.add(contrast{inside, outside}); e.atLeast(leastRatio) {
			places = append(places, Place{key.field, key.value, inside, outside, e.logP()})
		}
	}
	slices.SortFunc(places, func(a, b Place) int {
		return cmp.Or(cmp.Compare(a.logP, b.logP), strings.Compare(a.Field, b.Field), strings.Compare(a.Value, b.Value))
	})
	kept := places[:0]
	for _, place := range places {
		// Two columns often name one thing, as a store's number and its address do.
		repeats := func(other Place) bool { return other.Field == place.Field || other.Inside == place.Inside }
		if len(kept) < mostPlaces && place.logP <= math.Log(unlikely/float64(tries)) && !slices.ContainsFunc(kept, repeats) {
			kept = append(kept, place)
		}
	}
	return kept
}
