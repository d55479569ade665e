package source

import (
	"errors"
	"fmt"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/mholt/archives"

	"github.com/chorus/chorus/internal/format"
)

func TestCompressionAndArchives(t *testing.T) {
	const dim, fine = "2,Dim.\n", "4,Fine.\n"
	compress := func(c archives.Compressor) string {
		return packed(func(out io.Writer) io.Closer {
			w := must(c.OpenWriter(out))
			must(io.WriteString(w, dim))
			return w
		})
	}
	// A frame that states a window of 2 GiB, with one block stored as it is (RFC 8878, 3.1.1).
	long := "\x28\xb5\x2f\xfd\x00\xa8" + string([]byte{byte(len(dim)<<3 | 1), 0, 0}) + dim
	for _, c := range []struct{ name, content, want string }{
		{"a.csv.bz2", compress(archives.Bz2{}), "a.csv.bz2:2|Dim."},
		{"a.csv.xz", compress(archives.Xz{}), "a.csv.xz:2|Dim."},
		{"a.csv.zst", string(must(zstd.NewWriter(nil)).EncodeAll([]byte(dim), nil)), "a.csv.zst:2|Dim."},
		{"long.csv.zst", long, "long.csv.zst:2|Dim."},
		{"padded.csv.gz", gzipOf(dim) + gzipOf(fine) + strings.Repeat("\x00", 500), "padded.csv.gz:2|Dim. padded.csv.gz:4|Fine."},
		{"a.zip", zipOf("b.csv", fine, "in/a.csv.gz", gzipOf(dim), "__MACOSX/._b.csv", "x", "logo.png", "x"), "a.zip/b.csv:4|Fine. a.zip/in/a.csv.gz:2|Dim."},
		{"misnamed.csv", zipOf(`..\..\a.csv`, dim), "misnamed.csv/a.csv:2|Dim."},
		{"a.tgz", gzipOf(tarOf("./a.csv", fine, "./a.csv", dim)), "a.tgz/a.csv:2|Dim."},
		{"a.tar", tarOf("b.zip", zipOf("c.csv", dim), "photos.zip", zipOf("a.png", "x")), "a.tar/b.zip/c.csv:2|Dim."},
	} {
		if rows, err := readAll(t, c.name, c.content, format.Limits{}); err != nil || strings.Join(rows, " ") != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, rows, err, c.want)
		}
	}
}

func TestArchiveLargerThanMemory(t *testing.T) {
	a, b := strings.Repeat("a", storeMemory*2/3), strings.Repeat("b", storeMemory*2/3)
	rows, err := readAll(t, "t", tarOf("1.csv", a, "2.csv", b, "3.csv", a, "4.csv", "c"), format.Limits{})
	if err != nil || !slices.Equal(rows, []string{"t/1.csv:" + a, "t/2.csv:" + b, "t/3.csv:" + a, "t/4.csv:c"}) {
		t.Errorf("got %.20q, %v", rows, err)
	}
}

func TestArchiveLimits(t *testing.T) {
	half := strings.Repeat("2,Dim.\n", 90_000)
	for name, content := range map[string]string{
		"large files":          zipOf("a.csv", half, "b.csv", half),
		"compressed files":     zipOf("a.csv.gz", gzipOf(half), "b.csv.gz", gzipOf(half)),
		"a large skipped file": gzipOf(tarOf("a.png", half+half, "b.csv", "2,Dim.")),
		"many files":           zipOf(slices.Repeat([]string{"a.png", ""}, 300)...),
		"deep":                 zipOf("a.zip", zipOf("a.zip", zipOf("a.zip", zipOf("a.csv", "2,Dim.")))),
	} {
		_, err := readAll(t, "a.zip", content, format.Limits{UnpackedBytes: 1 << 20})
		if _, ok := errors.AsType[*format.LimitError](err); !ok {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAFileIsCalledWhatItIs(t *testing.T) {
	var pngFile, jpegFile, gifFile strings.Builder
	picture := image.NewGray(image.Rect(0, 0, 40, 40))
	must(0, errors.Join(png.Encode(&pngFile, picture), jpeg.Encode(&jpegFile, picture, nil), gif.Encode(&gifFile, picture, nil)))
	whole, tarball := zipOf("a.csv", "2,Dim."), gzipOf(tarOf("a.csv", "2,Dim."))
	locked := []byte(whole)
	locked[strings.Index(whole, "PK\x01\x02")+8] |= 1
	for _, c := range []struct{ content, want string }{
		{pngFile.String(), "a picture (PNG)"},
		{jpegFile.String(), "a picture (JPG)"},
		{gzipOf(gifFile.String()), "a picture (GIF)"},
		{`<svg xmlns="http://www.w3.org/2000/svg"></svg>`, "a picture (SVG)"},
		{"%PDF-1.4\n", "(PDF)"},
		{"SQLite format 3\x00\x10\x00", "a database"},
		{"7z\xbc\xaf\x27\x1c\x00\x04", "an archive (7Z)"},
		{"\ufeff\n<!DOCTYPE html><title>Sign in</title>", "a web page"},
		{"<meta charset=latin1><table><tr><td>Tr\xe8s", "a web page"},
		{"\xff\xfe<\x00h\x00t\x00m\x00l\x00>\x00", "a web page"},
		{`<?xml version="1.0"?><reviews/>`, "(XML)"},
		{zipOf("[Content_Types].xml", "<Types/>", "word/document.xml", "<document/>"), "a Word document"},
		{zipOf("a.png", "x"), "holds no .csv"},
		{string(locked), "has a password"},
		{whole[:len(whole)-9], "cut short"},
		{tarball[:len(tarball)-4], "cut short"},
		{gzipOf("2,Dim.\n") + "more", "cut short"},
	} {
		if rows, err := readAll(t, "a.csv", c.content, format.Limits{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.30q: got %q, %v; want %q", c.content, rows, err, c.want)
		}
	}
	for _, text := range []string{"BMW is fine", "MZ bikes last", "HK shop", "ID3 tags are lost", "<p>Dim.</p>", "<b>Dim</b> <3", "Dim\v."} {
		if rows, err := readAll(t, "a.txt", text, format.Limits{}); err != nil || !slices.Equal(rows, []string{"a.txt:" + text}) {
			t.Errorf("%q: got %q, %v", text, rows, err)
		}
	}
}

func TestArchiveBesideItsFiles(t *testing.T) {
	folder := t.TempDir()
	for name, content := range map[string]string{"a.csv": "2,Dim.", "b.csv": "1,Bad.", "all.zip": zipOf("a.csv", "2,Dim.", "b.csv", "3,Meh.")} {
		must(0, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
	}
	set := must(Open(t.Context(), []string{folder, filepath.Join(folder, "all.zip")}, nil, format.Options{}))
	defer set.Close()
	var names []string
	for _, f := range set.Files {
		names = append(names, filepath.ToSlash(must(filepath.Rel(folder, f.Name))))
	}
	if !slices.Equal(names, []string{"a.csv", "all.zip/b.csv", "b.csv"}) || len(set.Notes) != 1 {
		t.Errorf("got %q, with notes %q", names, set.Notes)
	}
}

func TestPartition(t *testing.T) {
	p := (&File{Name: "out/product=Caf%C3%A9%2FBar/Year=2024/shop=__HIVE_DEFAULT_PARTITION__/a=b.csv"}).Partition()
	if got := fmt.Sprint(p.Add([]string{"text", "year"}, []string{"Dim."})); got != "[text year product shop] [Dim.  Café/Bar ]" {
		t.Errorf("got %s", got)
	}
	if got := fmt.Sprint(p.Add([]string{"text", "year", "new"}, []string{"Fine.", "1", "2"})); got != "[text year product shop new] [Fine. 1 Café/Bar  2]" {
		t.Errorf("with a new field, got %s", got)
	}
}
