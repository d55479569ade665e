package main

// GETS's Tables 7, 8 and 9: recall by Python's rouge 1.0.1.
var (
	getsByClass = map[string]map[string]triple{
		"C1": {"gets": {41.21, 11.16, 35.23}, "gets-cluster": {39.42, 9.52, 34.36}},
		"C2": {"gets": {44.92, 11.94, 37.42}, "gets-cluster": {42.19, 9.46, 35.72}},
		"C3": {"gets": {48.50, 13.04, 37.80}, "gets-cluster": {43.97, 9.15, 35.05}},
		"C4": {"gets": {47.61, 11.71, 36.54}, "gets-cluster": {42.96, 8.28, 33.33}},
		"C5": {"gets": {44.87, 10.04, 35.36}, "gets-cluster": {40.07, 7.14, 31.37}},
	}
	getsBySet = map[string]map[string]triple{
		"wikihow.test":  {"gets": {45.42, 11.58, 36.47}, "gets-cluster": {41.72, 8.71, 33.96}},
		"opinosis.test": {"gets": {22.25, 4.29, 19.54}, "gets-cluster": {26.22, 3.76, 22.16}},
	}
)

// A row is another's figures.
type row struct {
	name   string
	scores triple
}

// The other rows of GETS's Table 8, which are F1.
var supervisedOnWikiHow = []row{
	{"BERTEXT", triple{30.31, 8.71, 28.24}},
	{"BERTEXT, 3-gram blocking", triple{30.37, 8.45, 28.28}},
	{"BERTEXT, 4-gram blocking", triple{30.40, 8.67, 28.32}},
	{"MATCHSUM (BERT-base)", triple{31.85, 8.98, 29.58}},
}

// The extractive rows of the sentiment paper's Tables 1 and 2, which are recall.
var sentimentPaper = map[string]map[string]triple{
	"tifu.test": {
		plain: {50.51, 12.32, 46.17}, full: {52.64, 13.47, 47.55},
		noSentiment: {51.60, 12.63, 46.62}, noTopics: {52.14, 13.28, 47.12},
	},
	"dialogsum.test": {plain: {31.91, 11.30, 29.85}, full: {35.30, 13.00, 33.16}},
}

// Other programs' F1 by rouge-score, measured once on the same files at the
// same lengths: the best figure of sumy's SumBasic, summa and a TF-IDF LexRank.
var reviewPeers = map[string]triple{
	"opinosis.test":     {28.6, 7.9, 22.8},
	"space.dev":         {34.5, 9.3, 21.4},
	"fewsum-amazon.dev": {31.4, 6.5, 18.2},
	"fewsum-yelp.dev":   {27.8, 4.8, 16.8},
	"meansum-yelp.dev":  {29.0, 4.1, 16.2},
}

// Other systems' F1 by rouge-score, on the named data.
var otherSystems = []row{
	{"HERCULES, extractive: its released outputs on all 25 SPACE test hotels", triple{37.9, 10.4, 21.9}},
	{"HERCULES, abstractive: the same", triple{42.3, 12.1, 25.0}},
	{"sumy's LexRank, the best of ten extractive programs: dialogsum.test, 2 turns", triple{27.2, 6.9, 20.7}},
	{"BART-large, fine-tuned by DialogSum's authors: dialogsum.test", triple{45.1, 20.1, 37.9}},
}
