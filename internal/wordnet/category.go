package wordnet

// A Category is the lexicographer file of a noun's sense: the broad kind of
// thing that it names. Zero stands for a word that is not a noun.
type Category uint8

// The categories of nouns, with WordNet's own numbers.
const (
	// Top holds the most general nouns, such as "entity" and also "person" and "food".
	Top Category = iota + 3
	Act
	Animal
	Artifact
	Attribute
	Body
	Cognition
	Communication
	Event
	Feeling
	Food
	Group
	Location
	Motive
	Object
	Person
	Phenomenon
	Plant
	Possession
	Process
	Quantity
	Relation
	Shape
	State
	Substance
	Time
)
