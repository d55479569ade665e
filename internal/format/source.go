package format

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/phrase"
	"github.com/chorus/chorus/internal/spill"
)

// A source is bytes that can be read more than once: a file, or the copy of a stream.
type source struct {
	name string
	size int64
	// copied is nil for a file, which is opened by name for each pass.
	copied io.ReaderAt
}

// spoolBytes is how much of a stream is held in memory before it goes to disk.
const spoolBytes = 16 << 20

// spool copies a stream, because settling the columns takes a pass of its own.
func spool(ctx context.Context, name string, r io.Reader) (source, error) {
	type result struct {
		src source
		err error
	}
	// A read from a terminal or a pipe cannot be interrupted, only abandoned.
	done := make(chan result)
	go func() {
		src, err := copyStream(name, cancellable(ctx, r))
		select {
		case done <- result{src, err}:
		case <-ctx.Done():
			_ = src.release()
		}
	}()
	select {
	case copied := <-done:
		return copied.src, copied.err
	case <-ctx.Done():
		return source{}, ctx.Err()
	}
}

func copyStream(name string, r io.Reader) (source, error) {
	head, err := io.ReadAll(io.LimitReader(r, spoolBytes))
	if err != nil || len(head) < spoolBytes {
		return source{name, int64(len(head)), bytes.NewReader(head)}, err
	}
	temp, err := spill.TempFile()
	if err != nil {
		return source{}, err
	}
	src := source{name: name, copied: temp}
	if src.size, err = io.Copy(temp, io.MultiReader(bytes.NewReader(head), r)); err != nil {
		return source{}, errors.Join(spill.Explain(err), src.release())
	}
	return src, nil
}

func (s *source) release() error {
	temp, ok := s.copied.(*os.File)
	if !ok {
		return nil
	}
	s.copied = bytes.NewReader(nil)
	return temp.Close()
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func cancellable(ctx context.Context, r io.Reader) io.Reader {
	return readerFunc(func(p []byte) (int, error) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		return r.Read(p)
	})
}

// findSources expands folders, and returns notes on the files passed over.
func findSources(ctx context.Context, paths []string, stdin io.Reader) (sources []source, notes []string, err error) {
	if len(paths) == 0 {
		return nil, nil, errors.New("no input: name a file, a folder, or - for standard input")
	}
	for _, path := range paths {
		found, skipped, err := sourcesAt(ctx, path, stdin)
		if err != nil {
			for _, src := range sources {
				_ = src.release()
			}
			if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
				path, err = pathErr.Path, pathErr.Err
			}
			return nil, nil, InFile(path, err)
		}
		sources = append(sources, found...)
		if len(skipped) > 0 {
			notes = append(notes, fmt.Sprintf("%s: passed over %s, empty or not named as data, such as %q", phrase.Printable(path), phrase.Plural(len(skipped), "file"), skipped[0]))
		}
	}
	// A file named twice, or with its folder, would count every review twice.
	seen := map[string]bool{}
	return slices.DeleteFunc(sources, func(src source) bool {
		path, err := filepath.Abs(src.name)
		again := err == nil && seen[path]
		seen[path] = true
		return again && src.copied == nil
	}), notes, nil
}

func sourcesAt(ctx context.Context, path string, stdin io.Reader) (found []source, skipped []string, err error) {
	if path == "-" {
		src, err := spool(ctx, "stdin", stdin)
		return []source{src}, nil, err
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, nil, err
	case info.IsDir():
		return sourcesUnder(path)
	case info.Mode().IsRegular():
		return []source{{name: path, size: info.Size()}}, nil, nil
	}
	pipe, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer pipe.Close()
	src, err := spool(ctx, path, pipe)
	return []source{src}, nil, err
}

func sourcesUnder(folder string) (found []source, skipped []string, err error) {
	err = fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return err
		}
		// Hidden files, Spark's markers and Office's lock files.
		if name := entry.Name(); name[0] == '.' || name == "_SUCCESS" || name == "_temporary" || name == "__MACOSX" || strings.HasPrefix(name, "~$") {
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		}
		if entry.IsDir() {
			return nil
		}
		path = filepath.Join(folder, path)
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		stem, kind := splitName(path)
		if kind == "" || strings.EqualFold(stem, "readme") || info.Size() == 0 || !info.Mode().IsRegular() {
			skipped = append(skipped, path)
		} else {
			found = append(found, source{name: path, size: info.Size()})
		}
		return nil
	})
	if err == nil && len(found) == 0 {
		err = errors.New("the folder has no .csv, .tsv, .xlsx, .json, .jsonl, .parquet or .txt file; name other files one by one")
	}
	return found, skipped, err
}

// fileGroups names each source as a group: by its bare name, or by its path
// where two would share a name.
func fileGroups(sources []source) []string {
	groups := make([]string, len(sources))
	uses := map[string]int{}
	for i, src := range sources {
		groups[i], _ = splitName(src.name)
		uses[groups[i]]++
	}
	for i, group := range groups {
		if uses[group] > 1 {
			groups[i] = sources[i].name
		}
	}
	return groups
}
