package opinion

import "slices"

// Overlaps counts documents by the set of entries that each speaks of. A Tally
// cannot say how many speak of any of several, since one may speak of two.
type Overlaps struct {
	Sets []Set `json:",omitempty"`
	// placeOf finds a set by the sum of its IDs, which are hashes.
	placeOf map[ID]int
	// room is where the next sets keep their IDs.
	room []ID
}

// A Set is some entries, and the documents that speak of just those.
type Set struct {
	IDs       []ID
	Documents int
	// Sum and Squares add up a score of each document, for those who give one.
	Sum, Squares int64 `json:",omitempty"`
}

// Add adds other's numbers to those of s.
func (s *Set) Add(other Set) {
	s.Documents, s.Sum, s.Squares = s.Documents+other.Documents, s.Sum+other.Sum, s.Squares+other.Squares
}

// Count adds documents that speak of ids, which are distinct.
func (o *Overlaps) Count(ids []ID, documents int) { o.AddSet(Set{IDs: ids, Documents: documents}) }

// AddSet is Count for documents with scores. It keeps a copy of the IDs.
func (o *Overlaps) AddSet(set Set) {
	ids := set.IDs
	if len(ids) == 0 {
		return
	}
	var sum ID
	for _, id := range ids {
		sum += id
	}
	if place, known := o.placeOf[sum]; known {
		o.Sets[place].Add(set)
		return
	}
	if o.placeOf == nil {
		o.placeOf = map[ID]int{}
	}
	if cap(o.room)-len(o.room) < len(ids) {
		o.room = make([]ID, 0, max(len(ids), 32, 2*cap(o.room)))
	}
	o.placeOf[sum], o.room = len(o.Sets), append(o.room, ids...)
	set.IDs = slices.Clip(o.room[len(o.room)-len(ids):])
	o.Sets = append(o.Sets, set)
}

// Add adds other to o.
func (o *Overlaps) Add(other *Overlaps) {
	for _, set := range other.Sets {
		o.AddSet(set)
	}
}

// Keep forgets every entry but those of ids. After it, o can only be read or added to another.
func (o *Overlaps) Keep(ids []ID) {
	for index := range o.Sets {
		set := &o.Sets[index]
		set.IDs = slices.DeleteFunc(set.IDs, func(id ID) bool { return !slices.Contains(ids, id) })
	}
}

// OnAny returns the documents that speak of at least one of ids.
func (o *Overlaps) OnAny(ids []ID) (documents int) {
	for _, set := range o.Sets {
		if slices.ContainsFunc(set.IDs, func(id ID) bool { return slices.Contains(ids, id) }) {
			documents += set.Documents
		}
	}
	return documents
}
