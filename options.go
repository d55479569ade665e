package chorus

import "github.com/chorus/chorus/codebook"

// Options shape a run. The zero value gives the defaults. The tags name each
// option in JSON and on the command line.
type Options struct {
	Method     string `json:"method,omitempty" group:"Method" placeholder:"NAME" help:"How sentences are chosen: ${methods}."`
	Similarity string `json:"similarity,omitempty" group:"Method" placeholder:"NAME" help:"How graph methods compare sentences: ${similarities}. Each method has its own default."`

	Sentences int     `json:"sentences,omitempty" group:"Length" placeholder:"N" help:"Sentences in a summary (default 5)."`
	Words     int     `json:"words,omitempty" group:"Length" placeholder:"N" help:"The word limit for a summary; a group with any text still gets one sentence."`
	Ratio     float64 `json:"ratio,omitempty" group:"Length" placeholder:"R" help:"Fraction of a group's sentences to keep, from 0 to 1."`

	// Points and Themes are nil for their defaults, and new(0) for none.
	Points    *int              `json:"points,omitempty" group:"Themes" placeholder:"N" help:"The most complaints shown for a group, with up to half as many praises (default 5); 0 leaves out points, and their cost."`
	Themes    *int              `json:"themes,omitempty" group:"Themes" placeholder:"N" help:"Themes per group (default 8); 0 leaves out themes, points and sentiment, and their cost."`
	Keywords  map[string]string `json:"keywords,omitempty" group:"Themes" placeholder:"THEME=WORD,..." help:"A theme of your own and the words or phrases that mark it. Repeatable."`
	StopWords []string          `json:"stop_words,omitempty" group:"Themes" placeholder:"WORD" help:"More words to ignore in themes and in comparing sentences."`
	About     string            `json:"about,omitempty" group:"Themes" placeholder:"TEXT" help:"Summarize only the sentences about this: a subject or a question, or several separated by commas."`
	Polarity  Polarity          `json:"polarity,omitempty" group:"Themes" placeholder:"SIDE" help:"Keep only positive, negative or neutral sentences."`

	// Codebook has the points to count and show, all of them. Points then limits those that are listed apart.
	Codebook *codebook.Book `json:"codebook,omitempty" group:"Themes" placeholder:"BOOK" help:"Count the points of this codebook, and list large points that it lacks separately."`

	// These tune the graph methods. Zero, or nil, gives the paper's value.
	Damping   float64  `json:"damping,omitempty" group:"Graph methods" placeholder:"D" help:"The chance that the random walk follows an edge (default 0.85; 0.8 for GETS)."`
	Tolerance float64  `json:"tolerance,omitempty" group:"Graph methods" placeholder:"E" help:"The error at which ranking stops (default 1e-6; 1e-5 for GETS)."`
	Threshold float64  `json:"threshold,omitempty" group:"Graph methods" placeholder:"T" help:"Keep only the similarities above T, and weight them equally. LexRank's paper uses 0.1."`
	Alpha     *float64 `json:"alpha,omitempty" group:"Graph methods" placeholder:"A" help:"The random walk's share of a GETS rank, against the words' (default 0.6)."`
	Beta      *float64 `json:"beta,omitempty" group:"Graph methods" placeholder:"B" help:"gets-cluster keeps the similarities above B (default: their third quartile)."`

	// These change what is compared, never what is quoted.
	Terms       string `json:"terms,omitempty" group:"Cleaning" placeholder:"FORM" help:"What words are compared as: stems (default), lemmas or words."`
	Spelling    bool   `json:"spelling,omitempty" group:"Cleaning" help:"Correct English misspellings before comparing; quotes stay as written."`
	BlockNgrams int    `json:"block_ngrams,omitempty" group:"Cleaning" placeholder:"N" help:"Skip a sentence that shares N words in a row with one already chosen."`

	// SentimentModel names a folder, so it is never taken from JSON.
	SentimentModel string `json:"-" group:"Themes" placeholder:"NAME" help:"Replace the built-in model with a folder from 'chorus train sentiment', or a transformer's Hugging Face name or folder."`

	ModelOptions `json:"-"`
	// Models holds the neural models that the other options call for.
	Models Models `json:"-" kong:"-"`

	// These tune ecpe-textrank. Each is nil for its default, and new(0) leaves its part out.
	SentimentWeight *float64 `json:"sentiment_weight,omitempty" group:"ECPE-TextRank" aliases:"a" placeholder:"A" help:"The paper's a: the weight of the similarity of two sentences' cause words (default 0.1)."`
	TopicWeight     *float64 `json:"topic_weight,omitempty" group:"ECPE-TextRank" aliases:"b" placeholder:"B" help:"The paper's b: the weight of the similarity of their topics (default 0.35)."`
	Causes          *int     `json:"causes,omitempty" group:"ECPE-TextRank" placeholder:"K" help:"Cause words for each sentence (default 3)."`
	Topics          *int     `json:"topics,omitempty" group:"ECPE-TextRank" placeholder:"N" help:"LDA topics (default 10, at most 200)."`

	RatingScale Scale `json:"rating_scale,omitzero" group:"Input" placeholder:"WORST-BEST" help:"The scale of the ratings, such as 1-5, 0-10, or 5-1 where 1 is best; detected by default."`

	// Workers is the most threads that a run keeps busy; 0 means one a core.
	Workers int `json:"-" group:"Resources" placeholder:"N" help:"Threads to use (default: one per core)."`
	// Memory is the ceiling that Stream works under; 0 means DefaultMemory.
	Memory Bytes `json:"-" group:"Resources" placeholder:"SIZE" help:"The memory limit, such as 512MB; more input goes through temporary files (default: half the machine's)."`
	// SkipOverall leaves out Report.Overall and Summary.OverallThemes, and their cost.
	SkipOverall bool `json:"-" kong:"-"`
	// Evidence asks for Summary.Evidence, which costs time and memory.
	Evidence bool `json:"-" kong:"-"`
	// Browsable asks for the Evidence that suits a reader, at half the cost: it has no Cleaned terms, and
	// Causes only in negative sentences. It marks more themes, on which any two groups can be compared.
	Browsable bool `json:"-" kong:"-"`
	// MoreEvidence, if set, is given in batches the evidence that Stream leaves
	// out of a sampled group's Summary, just before that Summary is emitted. A
	// sentence is scored within its batch. Calls overlap no other call.
	MoreEvidence func(group string, evidence []Evidence) error `json:"-" kong:"-"`
	// Theme makes sure that Evidence marks the mentions of the theme of this
	// name, even in a group that does not show it.
	Theme string `json:"-" kong:"-"`
	// Progress, if set, is told how many records are done. Calls do not overlap.
	Progress func(done, total int) `json:"-" kong:"-"`
}
