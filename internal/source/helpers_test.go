package source

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus/internal/format"
)

// headerFirst takes the first row for a header that names the reviews.
type headerFirst struct{ format.Judge }

func (headerFirst) FindHeader([]format.Row) (int, bool) { return 0, true }
func (headerFirst) HasValues([]format.Row) bool         { return true }

// readAll returns each row of a file as "name:cell|cell".
func readAll(t *testing.T, name, content string, limits format.Limits) (rows []string, err error) {
	set, err := OpenUploads(t.Context(), []Upload{{name, []byte(content)}}, format.Options{Judge: headerFirst{}, Limits: limits})
	if err != nil {
		return nil, err
	}
	defer set.Close()
	for _, f := range set.Files {
		err := f.Scan(t.Context(), func(_ int, cells []string) error {
			rows = append(rows, filepath.ToSlash(f.Name)+":"+strings.Join(cells, "|"))
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return rows, nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// packed returns what write gives a buffer, once the writer that it returns is closed.
func packed(write func(io.Writer) io.Closer) string {
	var out strings.Builder
	must(0, write(&out).Close())
	return out.String()
}

func gzipOf(text string) string {
	return packed(func(out io.Writer) io.Closer {
		w := gzip.NewWriter(out)
		must(io.WriteString(w, text))
		return w
	})
}

// zipOf packs names and contents, given in turn.
func zipOf(files ...string) string {
	return packed(func(out io.Writer) io.Closer {
		w := zip.NewWriter(out)
		for file := range slices.Chunk(files, 2) {
			must(io.WriteString(must(w.Create(file[0])), file[1]))
		}
		return w
	})
}

func tarOf(files ...string) string {
	return packed(func(out io.Writer) io.Closer {
		w := tar.NewWriter(out)
		for file := range slices.Chunk(files, 2) {
			must(0, w.WriteHeader(&tar.Header{Name: file[0], Size: int64(len(file[1]))}))
			must(io.WriteString(w, file[1]))
		}
		return w
	})
}
