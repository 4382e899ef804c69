package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"strings"
	"testing"

	"footfall/assets/assettest"
)

func TestArchivesHoldAProgramThatCanBeRun(t *testing.T) {
	files := []entry{{"footfall", []byte("code"), 0o755}}
	data, err := tarred("top", files)
	if err != nil {
		t.Fatal(err)
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	archive := tar.NewReader(unpacked)
	header, err := archive.Next()
	if content, _ := io.ReadAll(archive); err != nil || header.Name != "top/footfall" || header.Mode != 0o755 || string(content) != "code" {
		t.Errorf("the tar holds %+v, %q: %v", header, content, err)
	}

	data, _ = zipped("top", files)
	folder, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	if content, err := fs.ReadFile(folder, "top/footfall"); string(content) != "code" {
		t.Errorf("the zip holds %q: %v", content, err)
	}
}

func TestEveryDependencyHasItsNotice(t *testing.T) {
	t.Chdir(assettest.ModuleRoot(t))
	for _, system := range []string{"linux", "windows", "darwin"} {
		notices, err := platform{system, "arm64"}.notices()
		for _, want := range []string{"The Go language: LICENSE", "quic-go", "ebiten/v2", "Apache License", "Bigelow & Holmes"} {
			if !strings.Contains(string(notices), want) {
				t.Errorf("the notices for %s lack %q: %v", system, want, err)
			}
		}
	}
}
