// Package hub finds a model's files: in a folder, in the Hugging Face cache,
// or on the hub. The cache has the layout of Python's huggingface_hub, so the
// two share their downloads.
//
// go-retryablehttp does the retrying. gomlx/go-huggingface/hub (v0.4.41) cannot do the rest: it does not resume or
// verify a download, retry, or know HF_HOME, HF_HUB_OFFLINE or refs/main, and Go's own rule sends its token to other ports.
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
// Of the versions in the cache, it prefers one that has any of the files named weights.
func Open(name string, progress Progress, weights ...string) (*Source, error) {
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
	s.commit = s.cachedCommit(weights)
	return s, nil
}

// cachedCommit returns the version that refs/main names or, if that has none of the files, the newest that has one.
// Python moves refs/main whenever it fetches one file of a newer version.
func (s *Source) cachedCommit(files []string) (commit string) {
	fetched := func(commit string) time.Time {
		for _, file := range files {
			if info, err := os.Stat(filepath.Join(s.cache, "snapshots", commit, file)); err == nil {
				return info.ModTime()
			}
		}
		return time.Time{}
	}
	if ref, err := os.ReadFile(s.refPath()); err == nil && isHex(string(ref), commitDigits) {
		if commit = string(ref); !fetched(commit).IsZero() {
			return commit
		}
	}
	var newest time.Time
	snapshots, _ := os.ReadDir(filepath.Join(s.cache, "snapshots"))
	for _, snapshot := range snapshots {
		if at := fetched(snapshot.Name()); at.After(newest) {
			commit, newest = snapshot.Name(), at
		}
	}
	return commit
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
	// A mirror's plain 404 may be a passing fault, so it is believed only while the hub cannot be asked again.
	// A cache that cannot be written only costs the same question next time.
	switch unconfirmed := s.absencePath(file) + ".unconfirmed"; {
	case s.commit == "":
	case errors.Is(err, errNoEntry):
		_ = writeSmall(s.absencePath(file), "")
	case errors.Is(err, fs.ErrNotExist):
		_ = writeSmall(unconfirmed, "")
	case errors.Is(err, errUnreachable) && ctx.Err() == nil && exists(unconfirmed):
		return "", fmt.Errorf("it has no %s: %w", file, fs.ErrNotExist)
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

// pathIn returns the path in an environment variable, with ~ and $NAME expanded as Python expands them.
func pathIn(variable string) string {
	path := os.Getenv(variable)
	if dir, err := os.UserHomeDir(); err == nil && strings.HasPrefix(filepath.ToSlash(path)+"/", "~/") {
		path = dir + path[1:]
	}
	return os.Expand(path, func(name string) string { return cmp.Or(os.Getenv(name), "$"+name) })
}

func home() (string, error) {
	if dir := pathIn("HF_HOME"); dir != "" {
		return dir, nil
	}
	if dir := pathIn("XDG_CACHE_HOME"); dir != "" {
		return filepath.Join(dir, "huggingface"), nil
	}
	dir, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("set HF_HOME to a folder for models: %w", err)
	}
	return filepath.Join(dir, ".cache", "huggingface"), nil
}

func cacheRoot() (string, error) {
	if dir := pathIn("HF_HUB_CACHE"); dir != "" {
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
	saved, _ := os.ReadFile(cmp.Or(pathIn("HF_TOKEN_PATH"), filepath.Join(dir, "token")))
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

// makeFolderOf leaves permissions to the umask, since a cache may be shared.
func makeFolderOf(path string) error { return os.MkdirAll(filepath.Dir(path), os.ModePerm) }

func writeSmall(path, content string) error {
	if err := makeFolderOf(path); err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, []byte(content))
}
