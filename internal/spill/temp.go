package spill

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

const tempPrefix = "chorus-spill-"

// TempFile opens a file that only this user can read, and that is gone once
// it is closed or the process ends, however it ends.
//
// It lies in the folder that TMPDIR names. Without one, Linux's /var/tmp comes
// before /tmp, which is often held in memory: 40 MB of reviews under --memory 64MB
// would put 96 MB more there. A container may let only /tmp be written.
func TempFile() (*os.File, error) {
	if runtime.GOOS == "linux" && os.Getenv("TMPDIR") == "" {
		if file, err := tempFileIn("/var/tmp"); err == nil {
			return file, nil
		}
	}
	file, err := tempFileIn(os.TempDir())
	return file, Explain(err)
}

func tempFileIn(folder string) (*os.File, error) {
	const create, deleteOnClose = os.O_RDWR | os.O_CREATE | os.O_EXCL, 0x04000000
	path := filepath.Join(folder, tempPrefix+rand.Text())
	if runtime.GOOS == "windows" {
		return os.OpenFile(path, create|deleteOnClose, 0o600)
	}
	file, err := os.OpenFile(path, create, 0o600)
	if err != nil {
		return nil, err
	}
	if err := os.Remove(path); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// Explain words a temporary file's error for the user, who never sees the file.
// It returns any other error as it is.
func Explain(err error) error {
	failure, found := errors.AsType[*fs.PathError](err)
	if !found || !strings.HasPrefix(filepath.Base(failure.Path), tempPrefix) {
		return err
	}
	variable := "TMPDIR"
	if runtime.GOOS == "windows" {
		variable = "TMP"
	}
	return fmt.Errorf("cannot keep temporary files in %s: %w; set %s to a folder with more room than the input takes unpacked",
		filepath.Dir(failure.Path), failure.Err, variable)
}
