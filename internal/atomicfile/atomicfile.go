// Package atomicfile writes a file whole or not at all, on every system that
// chorus is built for.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// draftPrefix starts with a dot, which hides a draft from a run that is reading the same folder.
const draftPrefix = ".chorus-"

// Write replaces the file at path with what produce writes. If anything fails,
// an earlier file stays as it was. A link is followed, a file keeps its
// permissions, and a device or pipe is simply written to.
func Write(path string, produce func(io.Writer) error) error {
	earlier, err := os.Stat(path)
	if err == nil && !earlier.Mode().IsRegular() {
		device, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(produce(device), device.Close())
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	draftPath := filepath.Join(filepath.Dir(path), draftPrefix+rand.Text()[:10]+".tmp")
	draft, err := os.OpenFile(draftPath, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if failure, found := errors.AsType[*fs.PathError](err); found {
		return fmt.Errorf("cannot write %s: %w", path, failure.Err)
	}
	defer os.Remove(draftPath)
	if earlier != nil {
		err = draft.Chmod(earlier.Mode().Perm())
	}
	if err == nil {
		err = produce(draft)
	}
	if err == nil {
		err = draft.Sync()
	}
	if err = errors.Join(err, draft.Close()); err != nil {
		if failure, found := errors.AsType[*fs.PathError](err); found && failure.Path == draftPath {
			return fmt.Errorf("cannot write %s: %w", path, failure.Err)
		}
		return err
	}
	return os.Rename(draftPath, path)
}

// WriteBytes is Write for content that is at hand.
func WriteBytes(path string, content []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// RemoveDrafts removes what killed writers left in a folder that nobody is now writing to.
func RemoveDrafts(folder string) error {
	drafts, err := fs.Glob(os.DirFS(folder), draftPrefix+"*.tmp")
	for _, draft := range drafts {
		err = errors.Join(err, os.Remove(filepath.Join(folder, draft)))
	}
	return err
}
