package neural

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/neural/internal/transformer"
)

// GeneratorOptions shape generation. The zero value gives the model's own settings.
type GeneratorOptions struct {
	Options
	// Beams is the width of the search, up to [chorus.MaxBeams]; 1 is greedy.
	Beams int
	// Float32 keeps the weights as they are. Otherwise they are rounded to 8 bits, which is faster.
	Float32 bool
}

// A Generator is a chorus.Generator on BART, Pegasus, T5, or a BERT that [Train] made a UniLM.
type Generator struct {
	model   *model
	decoder *transformer.Decoder
	style   style
}

// longestTarget is the most tokens of a summary that are learned.
func (m *model) longestTarget() int { return m.Positions / 4 }

// window is the most tokens of a source. UniLM's shares its positions with the summary.
func (m *model) window() int {
	if m.IsBERT() {
		return m.Positions - m.longestTarget()
	}
	return m.Positions
}

// LoadGenerator loads a model that writes summaries, such as [DefaultGenerator].
func LoadGenerator(ctx context.Context, name string, opts GeneratorOptions) (*Generator, error) {
	if opts.Beams < 0 || opts.Beams > chorus.MaxBeams {
		return nil, fmt.Errorf("beams must be between 1 and %d", chorus.MaxBeams)
	}
	j := job{accepts: func(*transformer.Architecture) error { return nil }, shared: true, copies: 1.25}
	if opts.Float32 {
		j.copies = 2.5
	}
	return load(ctx, name, opts.Options, j, func(m *model) (*Generator, error) {
		if m.IsBERT() && m.weights.Metadata[versionKey] == "" {
			return nil, errors.New("it is a BERT that has not learned to write; fine-tune it with chorus train unilm")
		}
		s, err := m.readStyle(ctx)
		if err != nil {
			return nil, err
		}
		s.Beams = min(max(cmp.Or(opts.Beams, s.Beams), 1), chorus.MaxBeams)
		if err := m.checkStyle(ctx, s, opts.Beams > 0); err != nil {
			return nil, err
		}
		decoder, err := m.Decoder(!opts.Float32)
		return &Generator{m, decoder, s}, err
	})
}

// Close frees the model.
func (g *Generator) Close() error { return g.model.close() }

// IsUniLM reports whether the model is a UniLM, and not an encoder with a decoder.
func (g *Generator) IsUniLM() bool { return g.model.IsBERT() }

func (g *Generator) encode(source string) []int32 {
	return g.model.tokenizer.Frame(g.model.tokenizer.Encode(g.style.Prefix + source))
}

// Fits reports whether the model can read all of a source at once.
func (g *Generator) Fits(source string) bool { return len(g.encode(source)) <= g.model.window() }

// Generate summarizes a source in about words words or fewer; 0 leaves the
// length to the model. A source that does not fit is an error.
func (g *Generator) Generate(ctx context.Context, source string, words int) (string, error) {
	ids := g.encode(source)
	if len(ids) > g.model.window() {
		return "", fmt.Errorf("the text has %d tokens and the model reads at most %d; shorten it, or use the method hybrid", len(ids), g.model.window())
	}
	s := g.style
	if words > 0 {
		// A word is about 1.3 tokens. The margin lets the last sentence end.
		words = min(words, g.model.Positions)
		s.MinLength, s.MaxLength = min(s.MinLength, words), words*3/2+12
	}
	summary, err := g.write(ctx, ids, s)
	if err != nil {
		return "", err
	}
	return g.readable(summary, source), nil
}

func (g *Generator) write(ctx context.Context, source []int32, s style) (summary []int32, err error) {
	room := g.model.Positions
	if g.model.IsBERT() {
		room -= len(source)
	}
	s.MaxLength = min(max(s.MaxLength, 2), room)
	err = g.model.inTurn(ctx, func() error {
		session, err := g.decoder.Start(source, s.Beams*(s.MaxLength-1))
		if err != nil {
			return err
		}
		defer session.Close()
		session.Logits = s.penalisesLogits()
		summary, err = search(ctx, session.Next, s)
		return err
	})
	return summary, err
}

// readable decodes a summary, less a last sentence that the limit on its length cut short.
func (g *Generator) readable(summary []int32, source string) string {
	text := g.model.tokenizer.Restore(g.model.tokenizer.Decode(summary), source)
	text = strings.ReplaceAll(text+" ", " . ", ". ") // T5 sets its full stops apart
	if summary[len(summary)-1] != g.style.end {
		if end := max(strings.LastIndex(text, ". "), strings.LastIndex(text, "! "), strings.LastIndex(text, "? ")); end > 0 {
			text = text[:end+1]
		}
	}
	return strings.TrimSpace(text)
}
