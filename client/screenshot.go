package client

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"footfall/assets/library"
	"footfall/net/console"
)

// screenshot holds its queue until the file is written, off the frame's goroutine.
func (g *game) screenshot(call *console.Call) error {
	named := call.Text()
	if named != "" && !strings.EqualFold(filepath.Ext(named), ".png") {
		named += ".png"
	}
	stem := filepath.Join(g.home, "screenshots", g.now().Format("2006-01-02-150405"))
	var job *library.Job[string]
	g.window.Shoot(func(picture *image.RGBA) {
		job = library.Start(func() (string, error) { return savePicture(picture, named, stem) })
	})
	call.Until(func() (bool, error) {
		if !job.Done() {
			return false, nil
		}
		file, err := job.Wait()
		if err != nil {
			return true, fmt.Errorf("screenshot: %w", err)
		}
		call.Printf("Saved %s", file)
		return true, nil
	})
	return nil
}

// savePicture writes to the named file or, without one, to a new file from stem.
func savePicture(picture image.Image, named, stem string) (string, error) {
	file, err := create(named, stem)
	if err != nil {
		return "", err
	}
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := errors.Join(encoder.Encode(file, picture), file.Close()); err != nil {
		_ = os.Remove(file.Name()) // The first error is the one to report.
		return "", err
	}
	return file.Name(), nil
}

func create(named, stem string) (*os.File, error) {
	if named != "" {
		return os.Create(named)
	}
	if err := os.MkdirAll(filepath.Dir(stem), 0o700); err != nil {
		return nil, err
	}
	for name, n := stem, 2; ; name, n = fmt.Sprintf("%s-%d", stem, n), n+1 {
		file, err := os.OpenFile(name+".png", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if !errors.Is(err, fs.ErrExist) {
			return file, err
		}
	}
}
