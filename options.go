package chorus

// Options shape a run. The zero value gives the defaults. The tags name each
// option in JSON and on the command line.
type Options struct {
	Method     string `json:"method,omitempty" group:"Method" placeholder:"NAME" help:"How sentences are chosen: ${methods}."`
	Similarity string `json:"similarity,omitempty" group:"Method" placeholder:"NAME" help:"How graph methods compare sentences: ${similarities}. Each method has its own default."`

	Sentences int     `json:"sentences,omitempty" group:"Length" placeholder:"N" help:"Sentences in a summary (default 5)."`
	Words     int     `json:"words,omitempty" group:"Length" placeholder:"N" help:"Most words in a summary; a group with any text still gets one sentence."`
	Ratio     float64 `json:"ratio,omitempty" group:"Length" placeholder:"R" help:"Share of a group's sentences to keep, from 0 to 1."`

	// Themes is nil for the default; new(0) turns themes and sentiment off.
	Themes    *int              `json:"themes,omitempty" group:"Themes" placeholder:"N" help:"Themes per group (default 8); 0 leaves out themes and sentiment, and their cost."`
	Keywords  map[string]string `json:"keywords,omitempty" group:"Themes" placeholder:"THEME=WORD,..." help:"A theme of your own and the words or phrases that mark it. Repeatable."`
	StopWords []string          `json:"stop_words,omitempty" group:"Themes" placeholder:"WORD" help:"More words to ignore in themes and in comparing sentences."`
	About     string            `json:"about,omitempty" group:"Themes" placeholder:"WORDS" help:"Summarize only the sentences that mention any of these words."`
	Polarity  Polarity          `json:"polarity,omitempty" group:"Themes" placeholder:"SIDE" help:"Keep to positive, negative or neutral sentences."`

	// These tune ecpe-textrank. Each is nil for its default, and new(0) leaves its part out.
	SentimentWeight *float64 `json:"sentiment_weight,omitempty" group:"ECPE-TextRank" aliases:"a" placeholder:"A" help:"The paper's a: the weight of the likeness of two sentences' cause words (default 0.1)."`
	TopicWeight     *float64 `json:"topic_weight,omitempty" group:"ECPE-TextRank" aliases:"b" placeholder:"B" help:"The paper's b: the weight of the likeness of their topics (default 0.35)."`
	Causes          *int     `json:"causes,omitempty" group:"ECPE-TextRank" placeholder:"K" help:"Cause words for each sentence (default 3)."`
	Topics          *int     `json:"topics,omitempty" group:"ECPE-TextRank" placeholder:"N" help:"LDA topics (default 10, at most 200)."`

	RatingScale Scale `json:"rating_scale,omitzero" group:"Input" placeholder:"LOW-HIGH" help:"The scale of the ratings, such as 1-5 or 0-10; found from them unless given."`

	// Workers is the most threads that a run keeps busy; 0 means one a core.
	Workers int `json:"-" group:"Resources" placeholder:"N" help:"Threads to use (default: one a core)."`
	// Evidence asks for Summary.Evidence, which costs time and memory.
	Evidence bool `json:"-" kong:"-"`
	// Progress, if set, is told how many records are done. Calls do not overlap.
	Progress func(done, total int) `json:"-" kong:"-"`
}
