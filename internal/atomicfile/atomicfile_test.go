package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestFileIsReplacedWholeOrNotAtAll(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.txt")
	if err := os.WriteFile(path, []byte("earlier"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		failure error
		want    string
	}{{errors.New("disk full"), "earlier"}, {nil, "later"}} {
		err := Write(path, func(w io.Writer) error {
			_, err := io.WriteString(w, "later")
			return errors.Join(err, c.failure)
		})
		content, _ := os.ReadFile(path)
		files, _ := os.ReadDir(filepath.Dir(path))
		info, _ := os.Stat(path)
		if !errors.Is(err, c.failure) || string(content) != c.want || len(files) != 1 || info.Mode().Perm() != 0o600 {
			t.Errorf("error %v, content %q, %d files, mode %v", err, content, len(files), info.Mode())
		}
	}
}
