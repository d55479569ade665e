package reader

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
)

// cacheVersion names the folder of this format. Another format gets another.
const cacheVersion = "v1"

// A cache has one model's answers under one set of instructions, by a hash of what was asked.
//
// Its file is JSON Lines, and is only added to. The first answer to a question stands, and a writer
// reads back what it wrote, so runs that share the file agree with no lock. A torn line is passed over.
type cache struct {
	// path is empty for a cache that lasts one run.
	path    string
	mu      sync.Mutex
	answers map[string]jsontext.Value
	read    int64
}

type entry struct {
	Key    string         `json:"key"`
	Answer jsontext.Value `json:"answer"`
}

func keyOf(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}

// openCache fails at once where answers could not be kept, before any is paid for.
func (s *Session) openCache(instructions string) (*cache, error) {
	c := &cache{answers: map[string]jsontext.Value{}}
	if s.Cache == "" {
		return c, nil
	}
	c.path = filepath.Join(s.Cache, cacheVersion, keyOf(s.Model+"\n"+instructions)+".jsonl")
	if err := os.MkdirAll(filepath.Dir(c.path), 0o700); err != nil {
		return nil, fmt.Errorf("cannot keep the language model's answers: %w", err)
	}
	return c, c.put()
}

func (c *cache) get(key string) jsontext.Value {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.answers[key]
}

func (c *cache) size() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.answers)
}

func (c *cache) has(key string) bool { return c.get(key) != nil }

// cached returns an answer that the cache has. It is checked again, since the file may have been edited.
func cached[T any](c *cache, key string, check func(T) error) (answer T, err error) {
	if json.Unmarshal(c.get(key), &answer) != nil || check(answer) != nil {
		return answer, fmt.Errorf("the language model's answers in %s are damaged: delete the file", c.path)
	}
	return answer, nil
}

// put adds entries, and takes in those that other runs have added.
func (c *cache) put(entries ...entry) (err error) {
	var lines []byte
	for _, e := range entries {
		lines = fmt.Appendf(lines, "\n%s", encode(e)) // the break comes first, to close a torn line
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.path != "" {
		if lines, err = c.appendAndRead(lines); err != nil {
			return fmt.Errorf("cannot keep the language model's answers: %w", err)
		}
	}
	for line := range bytes.Lines(lines) {
		var e entry
		if json.Unmarshal(line, &e) == nil && c.answers[e.Key] == nil {
			c.answers[e.Key] = e.Answer
		}
	}
	return nil
}

// appendAndRead returns the lines that are new to c. The last may be half written, so it is read again next time.
func (c *cache) appendAndRead(lines []byte) (unread []byte, err error) {
	file, err := os.OpenFile(c.path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if _, err := file.Write(lines); err != nil {
		return nil, err
	}
	if _, err := file.Seek(c.read, io.SeekStart); err != nil {
		return nil, err
	}
	unread, err = io.ReadAll(file)
	c.read += int64(max(0, bytes.LastIndexByte(unread, '\n')))
	return unread, err
}
