package chorus

// A Report is the result of one run.
type Report struct {
	// Overall counts all groups together and has no summary sentences. It is
	// nil when there is one group, or themes are off.
	Overall *Summary `json:"overall,omitempty"`
	// Groups are in order of their names, taken in lower case unless they are ids.
	Groups []Summary `json:"groups"`
}

// A Summary is what one group's documents say. Counts are of documents, and
// Documents + Duplicates + Empty is the number of the group's records.
type Summary struct {
	Group     string `json:"group"`
	Documents int    `json:"documents"`
	// Duplicates is the number of further copies of reviews, which count once.
	Duplicates int `json:"duplicates"`
	// Empty is the number of records with no text, or none but what is set aside. Their ratings count in Rating.
	Empty         int    `json:"empty"`
	SentenceCount int    `json:"sentences"`
	Method        string `json:"method,omitempty"`
	// SetAside counts, by Aside.Kind, the records with text that is not their writer's opinion.
	SetAside map[string]int `json:"set_aside,omitempty"`
	// About counts the documents that speak of Options.About, unless themes are off. It is one of Themes, without quotes.
	About *Theme `json:"about,omitempty"`
	// Overview puts the counts into a sentence or two.
	Overview string `json:"overview,omitempty"`
	// MostPraised and MostComplainedOf are any themes that Overview names, which Themes may lack if it is kept short.
	MostPraised, MostComplainedOf []string   `json:"-"`
	Sentences                     []Sentence `json:"summary,omitzero"`
	Rating                        *Rating    `json:"rating,omitempty"`
	Sentiment                     *Sentiment `json:"sentiment,omitempty"`
	// Emotions counts the documents that surely show each emotion.
	Emotions map[string]int `json:"emotions,omitempty"`
	// Points are what the documents say: complaints and then praises, the most important first.
	Points []Point `json:"points,omitzero"`
	// Unexplained counts the negative documents that make none of the complaints in Points.
	Unexplained *int `json:"unexplained,omitempty"`
	// Coded says that Points are those of Options.Codebook, all of them, however few documents make them.
	Coded bool `json:"-"`
	// NotInCodebook are then the large points that the codebook lacks. It is nil if none was looked for.
	NotInCodebook []Point `json:"not_in_codebook,omitzero"`
	// AllPoints are those that any document makes, shown or not, the whole file's and the codebook's among them. They have no quotes.
	AllPoints []Point `json:"-"`
	// Questions are set where documents have Answers.
	Questions []Question `json:"questions,omitempty"`
	// Themes are what the documents talk about, the most talked of first.
	Themes []Theme `json:"themes,omitempty"`
	// OverallThemes are this group's counts on the themes of Report.Overall,
	// so that groups can be set side by side. They have no quotes.
	OverallThemes []Theme `json:"-"`
	// SharedThemes, in Report.Overall, names all the themes that every group was counted on, shown or not.
	SharedThemes []string `json:"-"`
	// Trend is nil unless enough documents have dates, in more than one period.
	Trend *Trend `json:"trend,omitempty"`
	// Notes say where the result is not the plain one, as when a method ran
	// on part of a large group.
	Notes []string `json:"notes,omitempty"`
	// Evidence holds every counted document, and every empty record with a rating or an aside, when Options.Evidence is set.
	Evidence []Evidence `json:"-"`
}

// A Sentence is a sentence of a summary, or the quote of a point or a theme.
type Sentence struct {
	// Text is the author's, word for word, with white space and markup tidied.
	Text string `json:"text"`
	Source
	// Generated marks a Text that a model wrote. SupportedBy then names the
	// documents that bear it out, and Source is the first of them, if there are any.
	Generated   bool     `json:"generated,omitempty"`
	SupportedBy []Source `json:"supported_by,omitempty"`
	// Score is the method's measure of the sentence, from 0 to 1.
	Score *float64 `json:"score,omitempty"`
	// Sentiment runs from -1 to 1, and is nil where the text cannot be read.
	Sentiment *float64 `json:"sentiment,omitempty"`
	// Theme is the sentence's main theme, and Polarity its side on that theme.
	Theme    string   `json:"theme,omitempty"`
	Polarity Polarity `json:"polarity,omitempty"`
	// Support is the number of documents that speak of Theme with Polarity;
	// for a neutral sentence, all that speak of it.
	Support int `json:"support,omitempty"`
	// Private is the Document.Private of the documents that Text comes from.
	Private []string `json:"-"`
}

// Polarity is the side that a text takes. It is empty where that is not known.
type Polarity string

// The polarities. A document can be both positive and negative on one theme.
const (
	Positive Polarity = "positive"
	Neutral  Polarity = "neutral"
	Negative Polarity = "negative"
)

// Rating sums up the ratings of a group's documents.
type Rating struct {
	Mean  float64 `json:"mean"`
	Count int     `json:"count"`
	Scale Scale   `json:"scale"`
	// Distribution counts the ratings at evenly spaced steps from Scale.Min to
	// Scale.Max: one for each whole point, or eleven on a longer scale.
	Distribution []int `json:"distribution"`
	// NPS is set where the scale is 0 to 10.
	NPS *NPS `json:"nps,omitempty"`
}

// Sentiment counts documents by their polarity. Those whose polarity is not
// known are in none of the counts.
type Sentiment struct {
	Positive int `json:"positive"`
	Neutral  int `json:"neutral"`
	Negative int `json:"negative"`
	// FromRating is how many of them were judged by their rating, because the
	// model does not know their language.
	FromRating int `json:"from_rating,omitempty"`
}

// A Point is a statement that documents make: a complaint, which is Negative, or a praise.
type Point struct {
	// ID is the same in every group and run that finds the point.
	ID        string   `json:"id"`
	Name      string   `json:"name"`
	Polarity  Polarity `json:"polarity"`
	Documents int      `json:"documents"`
	// RatingImpact is the group's mean rating less what it would be without those documents.
	RatingImpact *float64 `json:"rating_impact,omitempty"`
	// Cost is nil for a praise, and for a complaint that under eight rated documents make, or that always comes with another.
	Cost *Cost `json:"cost,omitempty"`
	// Quotes are up to three sentences that state it, the plainest first.
	Quotes []Sentence `json:"quotes,omitzero"`
	// Private is the Document.Private that Name may repeat, where it is in a reviewer's words.
	Private []string `json:"-"`
}

// A Theme is something that documents talk about.
type Theme struct {
	Name string `json:"name"`
	// Language is the ISO 639-1 code of the documents it was found in.
	Language  string `json:"language,omitempty"`
	Documents int    `json:"documents"`
	Positive  int    `json:"positive"`
	Negative  int    `json:"negative"`
	// RatingImpact is the group's mean rating less what it would be without
	// the documents on this theme.
	RatingImpact *float64 `json:"rating_impact,omitempty"`
	// Quotes holds a typical sentence for each side that has one.
	Quotes []Sentence `json:"quotes,omitempty"`
}

// Evidence is one counted document and how it was read.
type Evidence struct {
	Document
	Polarity  Polarity
	Sentences []Reading
	SetAside  []Aside
}

// An Aside is text that takes no side, makes no theme and is never quoted.
type Aside struct {
	// Kind is reply, non_answer, sign_off, translation or automated.
	Kind, Text string
	// Start and End are its bytes in Document.Text.
	Start, End int
}

// A Reading is one sentence and all that was worked out about it.
type Reading struct {
	// Text is the sentence, tidied; Start and End are its bytes in Document.Text.
	Text       string
	Start, End int
	// Cleaned is the terms that were compared.
	Cleaned   string
	Score     float64
	Sentiment *float64
	Polarity  Polarity
	// Emotion is empty unless the model is sure.
	Emotion string
	// Causes are the words that did most to give the sentence its sentiment.
	Causes []string
	// Mentions covers the group's themes and the overall ones. A theme stands
	// twice when the sentence takes both sides.
	Mentions []Mention
	// Clauses has one for each of Summary.AllPoints that the sentence makes.
	Clauses []Clause
	// Question is that of the SurveyAnswer that holds the sentence, if one does.
	Question string
}

// A Clause is where a sentence makes a point: the bytes from Start up to End of Reading.Text.
type Clause struct {
	// Point is the point's ID. Name, Polarity and Private are its own too.
	Point    string   `json:"point"`
	Name     string   `json:"-"`
	Polarity Polarity `json:"polarity"`
	Start    int      `json:"start"`
	End      int      `json:"end"`
	Private  []string `json:"-"`
}

// A Mention is a sentence's word on a theme.
type Mention struct {
	Theme    string
	Polarity Polarity
}
