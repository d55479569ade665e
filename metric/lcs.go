package metric

import (
	"math/bits"
	"slices"
)

// RougeL scores the longest subsequence of words that two texts share.
func (s *Scorer) RougeL(summary, reference Text) Score {
	return scoreOf(s.LCS(summary, reference), summary.Len(), reference.Len())
}

// RougeLsum scores, for each line of the reference, the union of its longest
// common subsequences with each line of the summary, so the order of the
// sentences does not matter. A word of the summary matches once.
func (s *Scorer) RougeLsum(summary, reference Text) Score {
	return scoreOf(s.matches(s.unionLCS(reference, summary), summary.words), summary.Len(), reference.Len())
}

// LCS returns the length in words of the longest common subsequence.
func (s *Scorer) LCS(summary, reference Text) (length int) {
	whole := Text{summary.words, []int{summary.Len()}}
	s.rows = resize(s.rows, whole.Len())
	s.clearCarries(whole.Len())
	if whole.Len() == 0 {
		return 0
	}
	for block := range slices.Chunk(reference.words, 64) {
		s.sweep(block, whole, s.rows)
		length += bits.OnesCount64(^s.rows[len(s.rows)-1])
	}
	return length
}

func (s *Scorer) clearCarries(n int) {
	s.carries = resize(s.carries, n)
	clear(s.carries)
}

// sweep works out 64 columns of the LCS table at once, between a block of one
// sequence and each line of other. Bit i of rows[j] is clear where the table
// steps up: where block[i] lengthens the LCS with the line as far as word j.
// The carries of the addition link a block to the next.
func (s *Scorer) sweep(block []int32, other Text, rows []uint64) {
	masks := s.masks
	for i, word := range block {
		masks[word] |= 1 << i
	}
	for start, line := range other.lines {
		row, rows, carries := ^uint64(0), rows[start:][:len(line)], s.carries[start:][:len(line)]
		for j, word := range line {
			matched := row & masks[word]
			sum, carry := bits.Add64(row, matched, uint64(carries[j]))
			row = sum | row&^matched
			rows[j], carries[j] = row, uint8(carry)
		}
	}
	for _, word := range block {
		masks[word] = 0
	}
}

// unionLCS returns the words of a that are in a longest common subsequence of
// their line and any line of b. Between equally long ones it takes the one
// found by giving up a's last word first; other choices give other scores.
func (s *Scorer) unionLCS(a, b Text) []int32 {
	s.common = s.common[:0]
	for _, line := range a.lines {
		s.rows = resize(s.rows, (len(line)+63)/64*b.Len())
		s.clearCarries(b.Len())
		for i := 0; i < len(line); i += 64 {
			s.sweep(line[i:min(i+64, len(line))], b, s.rows[i/64*b.Len():])
		}
		s.marks = resize(s.marks, len(line))
		clear(s.marks)
		for start, other := range b.lines {
			s.markLCS(line, other, s.rows[start:], b.Len())
		}
		for i, marked := range s.marks {
			if marked {
				s.common = append(s.common, line[i])
			}
		}
	}
	return s.common
}

// markLCS walks back through the rows of sweep, which are stride apart from
// one block to the next, and marks the words of line that it matches.
func (s *Scorer) markLCS(line, other []int32, rows []uint64, stride int) {
	for i, j := len(line)-1, len(other)-1; i >= 0 && j >= 0; {
		switch {
		case line[i] == other[j]:
			s.marks[i] = true
			i, j = i-1, j-1
		case rows[i>>6*stride+j]>>(i&63)&1 == 0:
			j--
		default:
			i--
		}
	}
}
