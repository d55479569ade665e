package neural

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/gofrs/flock"

	"github.com/chorus/chorus/internal/atomicfile"
	"github.com/chorus/chorus/internal/safetensors"
)

// What training keeps in its folder, beside the model's own files.
const (
	lockFile       = "training.lock"
	recipeFile     = "training.json"
	checkpointFile = "checkpoint.safetensors"
	lambdaFile     = "lambda.safetensors"
)

// Each safetensors file that training writes has a version and a step in its metadata.
const (
	versionKey, version = "chorus_version", "2"
	stepKey             = "chorus_step"
	// A model in this format learned from a tokenizer that kept to its vocabulary
	// and its scheme's usual control tokens, so it is still read that way.
	vocabularyOnlyVersion = "1"
)

func checkVersion(metadata map[string]string) error {
	if found, ours := metadata[versionKey]; ours && found != version && found != vocabularyOnlyVersion {
		return fmt.Errorf("it is in format %q, and this chorus reads formats up to %s; use the chorus that made it, or train it again", found, version)
	}
	return nil
}

func (t *trainer) metadataAt(step int) map[string]string {
	return map[string]string{"format": "pt", versionKey: t.model.format, stepKey: strconv.Itoa(step)}
}

// A recipe is all that decides a training's result.
type recipe struct {
	Version string  `json:"chorus_version"`
	Model   string  `json:"model"`
	Pairs   string  `json:"pairs_sha256"`
	Weights string  `json:"weights"`
	Beta    float64 `json:"beta"`
	Steps   int     `json:"steps"`
	Batch   int     `json:"batch"`
	Rate    float64 `json:"rate"`
	Seed    uint64  `json:"seed"`
}

func (t *trainer) recipe() recipe {
	digest := sha256.New()
	for _, p := range t.pairs {
		_, _ = fmt.Fprintln(digest, p.Source, p.Target)
	}
	r := recipe{t.model.format, t.Model, hex.EncodeToString(digest.Sum(nil)), "none", 0, t.Steps, t.Batch, t.Rate, t.Seed}
	if t.Weighted {
		r.Weights, r.Beta = "built-in sentiment", t.Beta
		if loaded, ok := t.Sentiment.(*Classifier); ok {
			r.Weights = loaded.name
		} else if t.Sentiment != nil {
			r.Weights = fmt.Sprintf("%T", t.Sentiment)
		}
	}
	return r
}

// formatIn returns the format of the training in a folder, or "" if it holds none that can be read.
func formatIn(folder string) string {
	var earlier recipe
	content, _ := os.ReadFile(filepath.Join(folder, recipeFile))
	if json.Unmarshal(content, &earlier) != nil {
		return "" // claimFolder says what is wrong
	}
	return earlier.Version
}

func (t *trainer) path(file string) string { return filepath.Join(t.Folder, file) }

// claimFolder locks the folder, and sets it up unless it holds this training already.
func (t *trainer) claimFolder(ctx context.Context) (*flock.Flock, error) {
	if err := os.MkdirAll(t.Folder, 0o750); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(t.Folder)
	if err != nil {
		return nil, err
	}
	ours := func(entry fs.DirEntry) bool { return entry.Name() == lockFile || entry.Name() == recipeFile }
	if len(entries) > 0 && !slices.ContainsFunc(entries, ours) {
		return nil, fmt.Errorf("%s holds other files; name a new or empty folder", t.Folder)
	}
	lock := flock.New(t.path(lockFile))
	if locked, err := lock.TryLock(); !locked {
		return nil, errors.Join(fmt.Errorf("%s cannot be locked; another training may be using it", t.Folder), err)
	}
	if err := errors.Join(atomicfile.RemoveDrafts(t.Folder), t.setUpFolder(ctx)); err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	return lock, nil
}

func (t *trainer) setUpFolder(ctx context.Context) error {
	if content, err := os.ReadFile(t.path(recipeFile)); !errors.Is(err, fs.ErrNotExist) {
		var earlier recipe
		if err := errors.Join(err, json.Unmarshal(content, &earlier), checkVersion(map[string]string{versionKey: earlier.Version})); err != nil {
			return fmt.Errorf("%s: %w", t.path(recipeFile), err)
		}
		if earlier != t.recipe() {
			return fmt.Errorf("%s holds a training with other data or settings; repeat those in its %s to resume it, or name a new folder", t.Folder, recipeFile)
		}
		return nil
	}
	for _, file := range []string{configFile, tokenizerFile, tokenizerConfigFile, vocabularyFile, piecesFile, mergesFile} {
		content, err := t.model.source.Read(ctx, file)
		if err == nil {
			err = atomicfile.WriteBytes(t.path(file), content)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if err := t.writeJSON(generationFile, t.style); err != nil {
		return err
	}
	return t.writeJSON(recipeFile, t.recipe()) // last, since it marks the folder as set up
}

func (t *trainer) writeJSON(file string, value any) error {
	content, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(t.path(file), append(content, '\n'))
}

// state lends out each parameter, and with moments the optimizer's arrays too, under their stored names.
func (t *trainer) state(moments bool, visit func(name string, tensor safetensors.Tensor)) {
	for i, name := range t.learner.Names {
		shape := t.learner.Shapes[i]
		t.learner.Edit(i, func(values []float32) { visit(name, safetensors.Tensor{Shape: shape, Data: values}) })
		if moments {
			visit(name+".mean", safetensors.Tensor{Shape: shape, Data: t.optimizer.means[i]})
			visit(name+".square", safetensors.Tensor{Shape: shape, Data: t.optimizer.squares[i]})
		}
	}
}

// save writes the model, and until the last step a checkpoint that holds all that resuming needs.
func (t *trainer) save(step int) error {
	write := func(file string) error {
		tensors := map[string]safetensors.Tensor{}
		t.state(file == checkpointFile, func(name string, tensor safetensors.Tensor) { tensors[name] = tensor })
		return safetensors.Save(t.path(file), tensors, t.metadataAt(step))
	}
	if step < t.Steps {
		if err := write(checkpointFile); err != nil {
			return err
		}
		return write(weightsFile)
	}
	if err := write(weightsFile); err != nil {
		return err
	}
	return os.RemoveAll(t.path(checkpointFile))
}

// readSaved calls read with a file of the folder and its step, if there is such a file.
func (t *trainer) readSaved(file string, read func(saved *safetensors.File, step int) error) error {
	saved, err := safetensors.Open(t.path(file))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	step, err := strconv.Atoi(saved.Metadata[stepKey])
	if err = errors.Join(checkVersion(saved.Metadata), err); err == nil {
		err = read(saved, step)
	}
	if err = errors.Join(err, saved.Close()); err != nil {
		return fmt.Errorf("%s: %w", t.path(file), err)
	}
	return nil
}

// readInto fills values from the tensor of a name.
func readInto(values []float32, saved *safetensors.File, name string) error {
	tensor, err := saved.Read(name)
	if err == nil && len(tensor.Data) != len(values) {
		return fmt.Errorf("%s has %d numbers where %d are needed", name, len(tensor.Data), len(values))
	}
	copy(values, tensor.Data)
	return err
}

// resume loads the folder's checkpoint, and returns the number of steps already taken.
func (t *trainer) resume() (done int, err error) {
	err = t.readSaved(weightsFile, func(_ *safetensors.File, step int) error {
		done = step
		return nil
	})
	if err != nil || done == t.Steps {
		return done, err
	}
	done = 0
	err = t.readSaved(checkpointFile, func(saved *safetensors.File, step int) (err error) {
		done = step
		t.state(true, func(name string, tensor safetensors.Tensor) {
			if err == nil {
				err = readInto(tensor.Data, saved, name)
			}
		})
		return err
	})
	return done, err
}
