// Command generate writes package wordnet's tables from the database files of
// WordNet 3.0, which Debian's wordnet-base installs.
//
//	usage: generate WORDNET-FOLDER OUTPUT-FOLDER
package main

import (
	"encoding/binary"
	"errors"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/chorus/chorus/internal/wordnet/table"
)

// A part is a part of speech as the database names it. Its bit is wordnet.Part's.
type part struct {
	file string
	bit  byte
}

var (
	noun, verb        = part{"noun", 1}, part{"verb", 2}
	adjective, adverb = part{"adj", 4}, part{"adv", 8}
	// partOfType reads the digit after the % of a sense key; 5 is a satellite adjective.
	partOfType = map[byte]part{'1': noun, '2': verb, '3': adjective, '4': adverb, '5': adjective}
)

type lemma struct {
	text string
	part part
}

type synset struct {
	category  byte
	hypernyms []string
}

type generator struct {
	folder                        string
	tags                          map[lemma]int
	synsets                       map[string]synset
	lemmas, exceptions, hypernyms map[string]string
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: generate WORDNET-FOLDER OUTPUT-FOLDER")
	}
	g := generator{
		folder: os.Args[1], tags: map[lemma]int{}, synsets: map[string]synset{},
		lemmas: map[string]string{}, exceptions: map[string]string{}, hypernyms: map[string]string{},
	}
	g.readTagCounts()
	for _, p := range []part{noun, verb, adjective, adverb} {
		g.readSynsets(p)
		g.readLemmas(p)
		g.readExceptions(p)
	}
	out := os.Args[2]
	if err := errors.Join(
		write(out, "lemmas.bin", g.lemmas), write(out, "exceptions.bin", g.exceptions), write(out, "hypernyms.bin", g.hypernyms),
	); err != nil {
		log.Fatal(err)
	}
}

// readTagCounts reads lines of: sense key, sense number, count.
func (g *generator) readTagCounts() {
	for _, fields := range g.lines("cntlist.rev") {
		text, sense, _ := strings.Cut(fields[0], "%")
		g.tags[lemma{text, partOfType[sense[0]]}] += number(fields[2])
	}
}

// readSynsets reads lines of: offset, lexicographer file, words, pointers, "|", gloss.
func (g *generator) readSynsets(p part) {
	for _, fields := range g.lines("data." + p.file) {
		s := synset{category: byte(number(fields[1]))}
		for i := 0; fields[i] != "|"; i++ {
			if fields[i] == "@" || fields[i] == "@i" {
				s.hypernyms = append(s.hypernyms, synsetID(fields[i+1], p))
			}
		}
		g.synsets[synsetID(fields[0], p)] = s
	}
}

// readLemmas reads lines of: lemma, part, count of synsets, ..., the synsets' offsets.
func (g *generator) readLemmas(p part) {
	for _, fields := range g.lines("index." + p.file) {
		if text := fields[0]; !strings.Contains(text, "_") {
			first := synsetID(fields[len(fields)-number(fields[2])], p)
			sense := append([]byte(first), g.synsets[first].category)
			g.lemmas[text] += string(binary.LittleEndian.AppendUint16(sense, uint16(g.tags[lemma{text, p}])))
			g.keepAncestors(first)
		}
	}
}

// readExceptions reads lines of: inflected form, its lemmas.
func (g *generator) readExceptions(p part) {
	for _, fields := range g.lines(p.file + ".exc") {
		if form := fields[0]; !strings.Contains(form, "_") {
			for _, text := range fields[1:] {
				g.exceptions[form] += string([]byte{p.bit, byte(len(text))}) + text
			}
		}
	}
}

func (g *generator) keepAncestors(id string) {
	for _, parent := range g.synsets[id].hypernyms {
		g.hypernyms[id] = strings.Join(g.synsets[id].hypernyms, "")
		g.keepAncestors(parent)
	}
}

// lines splits a file into fields, leaving out the indented notice at its top.
func (g *generator) lines(name string) (lines [][]string) {
	content, err := os.ReadFile(filepath.Join(g.folder, name))
	if err != nil {
		log.Fatal(err)
	}
	for line := range strings.Lines(string(content)) {
		if !strings.HasPrefix(line, " ") {
			lines = append(lines, strings.Fields(line))
		}
	}
	return lines
}

func synsetID(offset string, p part) string {
	return string(binary.LittleEndian.AppendUint32(nil, uint32(p.bit)<<24|uint32(number(offset))))
}

func number(field string) int {
	n, err := strconv.Atoi(field)
	if err != nil {
		log.Fatal(err)
	}
	return n
}

func write(folder, name string, records map[string]string) error {
	built, err := table.Build(records)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, name), []byte(built), 0o644)
}
