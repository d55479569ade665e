package model

import "github.com/chorus/chorus/internal/text"

// A Spelling turns the tokens of one corpus into pieces. It is safe for concurrent use.
type Spelling struct {
	vocabulary *Vocabulary
	corpus     *text.Corpus
	// of has for each word id its one piece, or unspaced, or else minus the place
	// in several of its number of pieces, which they follow.
	of      []int32
	several []int32
}

const unspaced = -1

// Spell works out the pieces of each of a corpus's words.
func (v *Vocabulary) Spell(corpus *text.Corpus) *Spelling { return v.spell(corpus, nil) }

func (v *Vocabulary) spell(corpus *text.Corpus, known *memory) *Spelling {
	s := &Spelling{v, corpus, make([]int32, len(corpus.Words)), make([]int32, 2, 64)}
	var room []int32
	memos := known.recall(v, corpus)
	for id, word := range corpus.Words {
		piece, several := known.piecesOf(memos, id)
		if piece == Unknown {
			piece, room = v.split(word, room[:0])
			several = room
		}
		if s.of[id] = piece; len(several) > 0 {
			s.of[id] = int32(-len(s.several))
			s.several = append(append(s.several, int32(len(several))), several...)
		}
	}
	return s
}

// split returns a word's one piece, or unspaced, or else Unknown and its pieces appended to room.
func (v *Vocabulary) split(word *text.Word, room []int32) (int32, []int32) {
	if piece := v.whole(word); piece != Unknown {
		return piece, room
	}
	if IsUnspaced(word.Text) {
		return unspaced, room
	}
	return Unknown, v.AppendWord(room, word)
}

// A Range is a run of pieces.
type Range struct{ From, To int32 }

// Append appends the pieces of a span to pieces, and to places the range of
// them that each of its tokens lies in.
func (s *Spelling) Append(pieces []int32, places []Range, span text.Span) ([]int32, []Range) {
	for tokens := s.corpus.TokensOf(span); len(tokens) > 0; {
		from, taken := int32(len(pieces)), 1
		switch piece := s.of[tokens[0]]; {
		case piece >= 0:
			pieces, places = append(pieces, piece), append(places, Range{from, from + 1})
		case piece == unspaced:
			taken = s.overlapping(tokens)
			pieces, places = s.appendRun(pieces, places, tokens[:taken])
		default:
			pieces = append(pieces, s.several[1-piece:][:s.several[-piece]]...)
			places = append(places, Range{from, int32(len(pieces))})
		}
		tokens = tokens[taken:]
	}
	return pieces, places
}

// AppendPieces is Append without the places.
func (s *Spelling) AppendPieces(pieces []int32, span text.Span) []int32 {
	before := len(pieces)
	for _, token := range s.corpus.TokensOf(span) {
		switch piece := s.of[token]; {
		case piece >= 0:
			pieces = append(pieces, piece)
		case piece == unspaced:
			var room [64]Range
			pieces, _ = s.Append(pieces[:before], room[:0], span)
			return pieces
		default:
			pieces = append(pieces, s.several[1-piece:][:s.several[-piece]]...)
		}
	}
	return pieces
}
