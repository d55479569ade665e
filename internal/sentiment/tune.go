package sentiment

var (
	mostSkew                                      = 3
	feltWeight, factWeight                float32 = 0.5, 0.3
	reviewGain, reviewPower, reviewWeight float32 = 3, 0.7, 1
	exceptions, sentenceWeight            float32 = 0.1, 0.5
	wordRate, sharedRate                  float32 = 0.1, 0.003
	wordDropout                           float32 = 0.1
	wordDecay                             float32 = 0.002
	firstSquares                          float32 = 1
	batchTokens                                   = 4096
	leastUses                                     = 3
	defaultBand                           float32 = 0.2
	seed                                  uint64  = 1
)
