package spark

import (
	"archive/zip"
	"cmp"
	"debug/buildinfo"
	_ "embed" // for the driver
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"

	"github.com/chorus/chorus/internal/atomicfile"
)

//go:embed driver.py
var driver []byte

// A bundle is the files that go to Spark. They have names of our choosing, so
// that no name of the user's reaches a shell.
type bundle struct {
	driver string
	// files are URLs for --files.
	files []string
	// models are URLs for --archives.
	models []string
}

// pack writes the bundle in folder, and tells local where the workers will find the codebook and the models.
func (j *Job) pack(folder string, local *localOptions) (b bundle, err error) {
	binary := j.Binary
	if binary == "" {
		if binary, err = os.Executable(); err != nil {
			return b, err
		}
	}
	if err := j.checkPlatform(platformOf(binary)); err != nil {
		return b, err
	}
	worker := filepath.Join(folder, "chorus-worker")
	b.driver, b.files = filepath.Join(folder, "chorus_driver.py"), []string{fileURL(worker)}
	if err := cmp.Or(copyFile(worker, binary), os.WriteFile(b.driver, driver, 0o644)); err != nil {
		return b, err
	}
	if j.Options.Codebook != nil {
		local.Codebook = "chorus-codebook.json"
		path := filepath.Join(folder, local.Codebook)
		b.files = append(b.files, fileURL(path))
		if err := atomicfile.Write(path, func(w io.Writer) error { return json.NewEncoder(w).Encode(j.Options.Codebook) }); err != nil {
			return b, err
		}
	}
	if local.SentimentModel, err = b.addModel(j.Options.SentimentModel, filepath.Join(folder, "sentiment-model.zip")); err == nil {
		local.Neural.Model, err = b.addModel(j.Options.Model, filepath.Join(folder, "model.zip"))
	}
	return b, err
}

// addModel packs a model that is a folder here, and returns its name for the workers.
func (b *bundle) addModel(name, archive string) (string, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		b.models = append(b.models, fileURL(archive))
		// Spark unpacks an archive in a folder of the same name.
		return "./" + filepath.Base(archive), atomicfile.Write(archive, func(w io.Writer) error {
			packed := zip.NewWriter(w)
			return errors.Join(packed.AddFS(os.DirFS(name)), packed.Close())
		})
	}
	return name, nil
}

func copyFile(to, from string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	if err := atomicfile.Write(to, func(w io.Writer) error { _, err := io.Copy(w, source); return err }); err != nil {
		return err
	}
	return os.Chmod(to, 0o755)
}

// platformOf returns the system and processor that a Go program was built for.
// They are empty for anything else, such as a script that starts chorus.
func platformOf(binary string) (system, processor string) {
	if info, err := buildinfo.ReadFile(binary); err == nil {
		for _, setting := range info.Settings {
			switch setting.Key {
			case "GOOS":
				system = setting.Value
			case "GOARCH":
				processor = setting.Value
			}
		}
	}
	return system, processor
}

// checkPlatform refuses a binary that is known not to suit the executors. What
// cannot be known from here shows in the job's first step, on a few rows.
func (j *Job) checkPlatform(system, processor string) error {
	const build = "build one in a clone with GOOS=linux GOARCH=amd64 (or arm64) make build, and give it to --binary"
	switch {
	case system == "":
	case system == "windows":
		return errors.New("the executors need bash and cannot run a Windows binary; " + build)
	case j.isLocal() && (system != runtime.GOOS || processor != runtime.GOARCH):
		return fmt.Errorf("--binary is for %s/%s, and with --master %s it must run here, on %s/%s", system, processor, j.Master, runtime.GOOS, runtime.GOARCH)
	case !j.isLocal() && system != "linux" && j.Binary == "":
		return fmt.Errorf("this binary is for %s, and a cluster's executors most likely run Linux; %s", system, build)
	}
	return nil
}
