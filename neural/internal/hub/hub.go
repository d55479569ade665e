// Package hub finds a model's files: in a folder, in the Hugging Face cache,
// or on the hub. The cache has the layout of Python's huggingface_hub, so the
// two share their downloads.
package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/chorus/chorus/internal/atomicfile"
)

// Progress is told how many of a file's bytes have arrived.
type Progress func(file string, done, total int64)

// A Source gives the files of one model.
type Source struct {
	name string
	// cache is the model's place in the cache, or "" if name is a folder.
	cache string
	// commit pins every file to one version. It is "" until the hub names one.
	commit   string
	progress Progress
}

// Open returns the source of a folder or of a model on the hub. It fetches nothing.
func Open(name string, progress Progress) (*Source, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return &Source{name: name}, nil
	}
	if valid, _ := regexp.MatchString(`^(\w[\w.-]*/)?\w[\w.-]*$`, name); !valid {
		return nil, errors.New("it is neither a folder nor a Hugging Face name such as google-t5/t5-small")
	}
	root, err := cacheRoot()
	if err != nil {
		return nil, err
	}
	s := &Source{name: name, cache: filepath.Join(root, "models--"+strings.ReplaceAll(name, "/", "--")), progress: progress}
	if ref, err := os.ReadFile(s.refPath()); err == nil && isHex(string(ref), commitDigits) {
		s.commit = string(ref)
	}
	return s, nil
}

// Path returns where a file is on disk, downloading it first if need be. The
// error is fs.ErrNotExist if the model has no such file. Neither answer needs
// the network a second time.
func (s *Source) Path(ctx context.Context, file string) (string, error) {
	if s.cache == "" {
		path := filepath.Join(s.name, file)
		_, err := os.Stat(path)
		return path, err
	}
	if s.commit != "" && exists(s.snapshotPath(file)) {
		return s.snapshotPath(file), nil
	}
	if s.commit != "" && exists(s.absencePath(file)) {
		return "", fmt.Errorf("it has no %s: %w", file, fs.ErrNotExist)
	}
	if isOn("HF_HUB_OFFLINE") {
		return "", fmt.Errorf("%s is not in %s and HF_HUB_OFFLINE forbids a download: %w", file, s.cache, fs.ErrNotExist)
	}
	remote, err := s.describe(ctx, file)
	if errors.Is(err, fs.ErrNotExist) && s.commit != "" {
		// A cache that cannot be written only costs the same question next time.
		_ = writeSmall(s.absencePath(file), "")
	}
	if err != nil {
		return "", err
	}
	first := s.commit == ""
	s.commit = cmp.Or(s.commit, remote.commit)
	if err := s.download(ctx, file, remote); err != nil {
		return "", fmt.Errorf("downloading %s: %w", file, err)
	}
	if first {
		err = writeSmall(s.refPath(), s.commit)
	}
	return s.snapshotPath(file), err
}

// Read returns the contents of a file.
func (s *Source) Read(ctx context.Context, file string) ([]byte, error) {
	path, err := s.Path(ctx, file)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func (s *Source) refPath() string { return filepath.Join(s.cache, "refs", "main") }

func (s *Source) snapshotPath(file string) string {
	return filepath.Join(s.cache, "snapshots", s.commit, file)
}

func (s *Source) absencePath(file string) string {
	return filepath.Join(s.cache, ".no_exist", s.commit, file)
}

func home() (string, error) {
	if dir := os.Getenv("HF_HOME"); dir != "" {
		return dir, nil
	}
	if dir := os.Getenv("XDG_CACHE_HOME"); dir != "" {
		return filepath.Join(dir, "huggingface"), nil
	}
	dir, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("set HF_HOME to a folder for models: %w", err)
	}
	return filepath.Join(dir, ".cache", "huggingface"), nil
}

func cacheRoot() (string, error) {
	if dir := os.Getenv("HF_HUB_CACHE"); dir != "" {
		return dir, nil
	}
	dir, err := home()
	return filepath.Join(dir, "hub"), err
}

// token returns the user's access token, or "" for none.
func token() string {
	if isOn("HF_HUB_DISABLE_IMPLICIT_TOKEN") {
		return ""
	}
	dir, _ := home()
	saved, _ := os.ReadFile(cmp.Or(os.Getenv("HF_TOKEN_PATH"), filepath.Join(dir, "token")))
	return strings.TrimSpace(cmp.Or(os.Getenv("HF_TOKEN"), string(saved)))
}

func isOn(variable string) bool {
	return slices.Contains([]string{"1", "ON", "YES", "TRUE"}, strings.ToUpper(os.Getenv(variable)))
}

// timeout reads a number of seconds from the environment.
func timeout(variable string) time.Duration {
	if seconds, err := strconv.ParseInt(os.Getenv(variable), 10, 32); err == nil && seconds > 0 {
		return time.Duration(seconds) * time.Second
	}
	return 10 * time.Second
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func writeSmall(path, content string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, []byte(content))
}
