package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"
	"github.com/mholt/archives"

	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/phrase"
)

var errNoData = errors.New("it holds no .csv, .tsv, .xlsx, .json, .jsonl, .parquet or .txt file")

// A listing is what a folder or an archive holds.
type listing struct {
	files   []*File
	skipped []string
}

// isHidden knows hidden files, Spark's markers and Office's lock files.
func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") && name != "." && name != ".." || strings.HasPrefix(name, "~$") ||
		name == "_SUCCESS" || name == "_temporary" || name == "__MACOSX"
}

// wants reports whether a file is named as data, and otherwise lists it as skipped.
func (l *listing) wants(path string, info fs.FileInfo) bool {
	stem, kind := format.SplitName(path)
	if kind == "" || slices.Contains([]string{"readme", "license", "licence"}, strings.ToLower(stem)) || info.Size() == 0 || !info.Mode().IsRegular() {
		l.skipped = append(l.skipped, path)
		return false
	}
	return true
}

func (s *Set) addListing(ctx context.Context, name string, l listing) error {
	before := len(s.Files) + len(s.own)
	for _, f := range l.files {
		f.Listed = true
		if err := s.add(ctx, f); errors.Is(err, errNoData) {
			l.skipped = append(l.skipped, f.Name)
		} else if err != nil {
			return err
		}
	}
	if len(s.Files)+len(s.own) == before {
		return fmt.Errorf("%w; name other files one by one", errNoData)
	}
	if len(l.skipped) > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("%s: skipped %s, empty or not named as data, such as %q",
			phrase.Printable(name), phrase.Plural(len(l.skipped), "file"), l.skipped[0]))
	}
	return nil
}

func (s *Set) addFolder(ctx context.Context, folder string) error {
	var l listing
	err := fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != "." && isHidden(entry.Name()):
			return fs.SkipDir
		case entry.IsDir() || isHidden(entry.Name()):
			return nil
		}
		path = filepath.Join(folder, path)
		info, err := os.Stat(path)
		if err == nil && l.wants(path, info) {
			l.files = append(l.files, s.newFile(path, info.Size(), nil))
		}
		return err
	})
	if err != nil {
		return atPath(folder, err)
	}
	return format.InFile(folder, s.addListing(ctx, folder, l))
}

// addArchive reads an archive as a folder of its name. Its files share its
// limit on the unpacked size, so that nesting gains a bomb nothing.
func (s *Set) addArchive(ctx context.Context, archive *File, kind archives.Extractor) error {
	// entryBytes is charged for each entry, which bounds their number.
	const deepest, entryBytes = 3, 4096
	if archive.depth == deepest {
		return &format.LimitError{Limit: "Archives", Max: deepest}
	}
	var l listing
	var fault error
	members, left := map[string]*File{}, archive.Limits.UnpackedBytes
	copyOut := func(entry archives.FileInfo) error {
		if left -= entryBytes; left < 0 {
			return archive.Limits.UnpackedError()
		}
		inner := strings.ToValidUTF8(strings.ReplaceAll(entry.NameInArchive, `\`, "/"), "\ufffd")
		path := filepath.Join(archive.Name, filepath.Join("/", inner))
		if entry.IsDir() || slices.ContainsFunc(strings.Split(inner, "/"), isHidden) || !l.wants(path, entry) {
			return nil
		}
		if header, ok := entry.Header.(zip.FileHeader); ok && header.Flags&1 != 0 {
			return errors.New("the archive has a password; unpack it first")
		}
		r, err := entry.Open()
		if err != nil {
			return format.Damaged(err)
		}
		defer r.Close()
		data, err := s.store.add(archive.Limits.LimitUnpacked(r, &left))
		if err == nil {
			members[path] = s.newFile(path, data.Size(), data) // A tar's last version of a file is the one that holds.
		}
		return err
	}
	err := archive.stream(ctx, func(r io.Reader) error {
		err := kind.Extract(ctx, r, func(_ context.Context, entry archives.FileInfo) error {
			fault = copyOut(entry)
			return fault
		})
		if err == nil && archive.decompress != nil {
			_, err = io.Copy(io.Discard, r) // The checksum follows the last file.
		}
		return err
	})
	if fault != nil || err != nil {
		return cmp.Or(fault, format.Damaged(err))
	}
	used := float64(archive.Limits.UnpackedBytes - left)
	for _, path := range slices.Sorted(maps.Keys(members)) {
		f := members[path]
		f.depth, f.onDisk = archive.depth+1, archive.onDisk
		f.Limits.UnpackedBytes = int64(float64(archive.Limits.UnpackedBytes) * float64(f.Size+entryBytes) / used)
		l.files = append(l.files, f)
	}
	return s.addListing(ctx, archive.Name, l)
}

// atPath places an error of the system at the path that it names, or else at path.
func atPath(path string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		path, err = failure.Path, failure.Err
	}
	return format.InFile(path, err)
}
