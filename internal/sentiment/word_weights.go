package sentiment

import "math"

// The network reads a span's embeddings e₁…eₙ once, from left to right:
//
//	key, query, vote = Project·eₜ + Offset
//	pooled += query ⊙ state
//	state   = max(0, Decay ⊙ state + key)
//	logits  = Bias + (Σ vote + Read·pooled) / √(n + 4)
//
// A word votes by itself, and through its query it answers to what the state
// remembers. So "not" raises a lane that fades or that a comma clears, and
// "good" turns that lane into a negative vote; "but" takes back what came
// before it. All that involves a matrix depends on one word alone and is worked
// out once, which leaves a few operations a lane for each token.
const (
	dims  = 32
	lanes = 32

	// The logits: positive against negative, opinion against fact, then each emotion.
	sideLogit     = 0
	opinionLogit  = 1
	emotionLogits = 2
	outputs       = emotionLogits + emotions

	// Where the key, the query and the vote lie in a word's features.
	keyAt   = 0
	queryAt = lanes
	voteAt  = 2 * lanes
	width   = voteAt + outputs
)

type (
	embedding [dims]float32
	features  [width]float32
	state     [lanes]float32
	logits    [outputs]float32
)

// weights are the parameters that all words share.
type weights struct {
	Project [dims]features
	// Offset is zero for keys, which Attribute relies on, and for votes.
	Offset features
	Decay  state
	Read   [lanes]logits
	Bias   logits
}

func (w *weights) project(e *embedding, f *features) {
	*f = w.Offset
	for d, x := range e {
		f.add(x, &w.Project[d])
	}
}

// unproject takes a slope in the features of e. It returns the slope in e, and
// adds that in Project and Offset to shared.
func (w *weights) unproject(e *embedding, slope *features, shared *weights) (dE embedding) {
	for d, x := range e {
		dE[d] = slope.dot(&w.Project[d])
		shared.Project[d].add(x, slope)
	}
	shared.Offset.add(1, slope)
	return dE
}

func (f *features) plainAdd(scale float32, g *features) {
	for i := range f {
		f[i] += float32(scale * g[i])
	}
}

// plainDot keeps a sum for each place in a vector register.
func (f *features) plainDot(g *features) float32 {
	var sums [8]float32
	for i := range f {
		sums[i%len(sums)] += float32(f[i] * g[i])
	}
	return total(&sums)
}

func total(s *[8]float32) float32 {
	return ((s[0] + s[1]) + (s[2] + s[3])) + ((s[4] + s[5]) + (s[6] + s[7]))
}

// A pass is the network's run over one span.
type pass struct {
	logits logits
	pooled state
	scale  float32
	// before holds the state that each token met, if it is long enough to.
	before []state
}

// forward reads tokens, which index table.
func (w *weights) forward(table []*features, tokens []int32, p *pass) {
	p.scale = float32(1 / math.Sqrt(float64(len(tokens)+4)))
	w.scan(table, tokens, p)
}

// plainScan fills in a pass that has its scale.
func (w *weights) plainScan(table []*features, tokens []int32, p *pass) {
	var now, pooled state
	var votes logits
	for t, token := range tokens {
		f := table[token]
		if t < len(p.before) {
			p.before[t] = now
		}
		for j := range lanes {
			pooled[j] += float32(f[queryAt+j] * now[j]) // the conversion forbids a fused multiply-add
			now[j] = relu(float32(w.Decay[j]*now[j]) + f[keyAt+j])
		}
		for o := range outputs {
			votes[o] += f[voteAt+o]
		}
	}
	for j := range lanes {
		for o := range outputs {
			votes[o] += float32(w.Read[j][o] * pooled[j])
		}
	}
	for o := range outputs {
		p.logits[o] = w.Bias[o] + float32(p.scale*votes[o])
	}
	p.pooled = pooled
}

// backward takes the slope of some function in the logits of a pass, and adds
// its slope in each word's features to slopes, and in Decay, Read and Bias to shared.
func (w *weights) backward(table []*features, tokens []int32, p *pass, slope *logits, slopes []features, shared *weights) {
	var dVotes logits
	var dPooled state
	for o := range outputs {
		shared.Bias[o] += slope[o]
		dVotes[o] = slope[o] * p.scale
		if slope[o] == 0 {
			continue
		}
		for j := range lanes {
			dPooled[j] += dVotes[o] * w.Read[j][o]
			shared.Read[j][o] += dVotes[o] * p.pooled[j]
		}
	}
	w.unscan(table, tokens, p, &dPooled, &dVotes, slopes, &shared.Decay)
}

// plainUnscan carries the slopes in the pooled state and in the votes back through the tokens.
func (w *weights) plainUnscan(table []*features, tokens []int32, p *pass, dPooled *state, dVotes *logits, slopes []features, dDecay *state) {
	// dState is the slope in the state that token t leaves, before max(0, ·).
	var dState state
	for t := len(tokens) - 1; t >= 0; t-- {
		f, df, before := table[tokens[t]], &slopes[tokens[t]], &p.before[t]
		for j := range lanes {
			df[keyAt+j] += dState[j]
			df[queryAt+j] += float32(dPooled[j] * before[j])
			dDecay[j] += float32(dState[j] * before[j])
			dState[j] = ifPositive(before[j], float32(dPooled[j]*f[queryAt+j])+float32(w.Decay[j]*dState[j]))
		}
		for o := range outputs {
			df[voteAt+o] += dVotes[o]
		}
	}
}

// relu and ifPositive work on bits, because a branch here is mispredicted half the time.
func relu(x float32) float32 {
	bits := math.Float32bits(x)
	return math.Float32frombits(bits &^ uint32(int32(bits)>>31))
}

// ifPositive returns x if gate, a result of relu, is above zero, and else zero.
func ifPositive(gate, x float32) float32 {
	return math.Float32frombits(math.Float32bits(x) & uint32(-int32(math.Float32bits(gate))>>31))
}

func sigmoid(x float32) float32 { return float32(1 / (1 + math.Exp(float64(-x)))) }

// score is P(positive) - P(negative).
func (l *logits) score() float32 {
	return sigmoid(l[opinionLogit]) * (2*sigmoid(l[sideLogit]) - 1)
}
