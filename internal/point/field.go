package point

import "math/bits"

// A mix is the share of each field, such as lodging or software, in what a group's reviewers say.
type mix [32]float32

// mixOfFields explains how often each entry is made as a mixture of fields, by expectation maximization.
// A field makes its own entries equally often, and no others.
func (c *classifier) mixOfFields(masses []float32) (shares mix) {
	const rounds = 8
	for field := range c.fields {
		shares[field] = 1
	}
	for range rounds {
		var next, odds mix
		var total float32
		for field := range c.fields {
			odds[field] = shares[field] / c.fieldSizes[field]
		}
		for index, mass := range masses {
			if entry := &c.Entries[index]; mass > 0.5 && entry.fields != anyField {
				scale := mass / (odds.fit(entry) + 1e-9)
				for rest := entry.fields; rest != 0; rest &= rest - 1 {
					field := bits.TrailingZeros32(rest)
					next[field] += float32(scale * odds[field])
				}
				total += mass
			}
		}
		for field := range c.fields {
			shares[field] = next[field] / (total + 1e-9)
		}
	}
	return shares
}

// fit returns the share of the fields in which an entry's name makes sense.
func (m *mix) fit(entry *Entry) (share float32) {
	if entry.fields == anyField {
		return 1
	}
	for rest := entry.fields; rest != 0; rest &= rest - 1 {
		share += m[bits.TrailingZeros32(rest)]
	}
	return share
}

// measureFields sets each field's size: the number of its entries.
func (c *classifier) measureFields() {
	for _, entry := range c.Entries {
		for field := range c.fields {
			c.fieldSizes[field] += float32(entry.fields >> field & 1)
		}
	}
}
