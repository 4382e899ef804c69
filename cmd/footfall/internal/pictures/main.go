// Pictures plays the built game in a window, and makes the README's picture
// and animation from what it shows. "make pictures" runs it.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/image/draw"
)

const (
	settings = "+cl_hint 0 +r_holdfps 0 +fov 90"
	frames   = 72
)

func main() {
	program := flag.String("program", "bin/footfall", "the built game")
	out := flag.String("out", "docs/images", "where the pictures go")
	flag.Parse()
	if err := errors.Join(episode(*program, *out), animation(*program, *out)); err != nil {
		fmt.Fprintln(os.Stderr, "pictures:", err)
		os.Exit(1)
	}
}

// film runs the game with some commands, and then takes pictures one after
// another. It also returns the mean time between them.
func film(program, size, commands string, count int) ([]image.Image, time.Duration, error) {
	home, err := os.MkdirTemp("", "footfall-pictures")
	if err != nil {
		return nil, 0, err
	}
	defer func() { _ = os.RemoveAll(home) }() // the system clears whatever is left
	name := func(i int) string { return filepath.Join(home, fmt.Sprint(i, ".png")) }
	args := append([]string{"--home", home, "--listen", "127.0.0.1:0", "--size", size}, strings.Fields(settings+" "+commands)...)
	for i := range count {
		args = append(args, "+screenshot", name(i))
	}
	if output, err := exec.Command(program, append(args, "+quit")...).CombinedOutput(); err != nil {
		return nil, 0, fmt.Errorf("%s: %w: %s", program, err, output)
	}
	var (
		pictures []image.Image
		taken    []time.Time
	)
	for i := range count {
		data, err := os.ReadFile(name(i))
		info, statErr := os.Stat(name(i))
		picture, decodeErr := png.Decode(bytes.NewReader(data))
		if err := errors.Join(err, statErr, decodeErr); err != nil {
			return nil, 0, err
		}
		pictures, taken = append(pictures, picture), append(taken, info.ModTime())
	}
	return pictures, taken[count-1].Sub(taken[0]) / time.Duration(max(count-1, 1)), nil
}

// episode shows four places, two by two. Each is drawn at twice its size, which smooths its edges.
func episode(program, out string) error {
	sheet := image.NewRGBA(image.Rect(0, 0, 1280, 720))
	for i, commands := range []string{
		"+map summit +wait 1",
		"+map cistern +god +setpos 0 420 30 90 +wait 0.3 +ent_create monster_warden +wait 3",
		"+map summit +god +setpos 0 2200 380 90 +ent_fire colossus_wakes +wait 3",
		"+gamemode ctf +map ramparts +setpos 0 -400 20 90 +wait 1",
	} {
		pictures, _, err := film(program, "1280x720", "+hud 0 "+commands, 1)
		if err != nil {
			return err
		}
		quarter := image.Rect(0, 0, 640, 360).Add(image.Pt(i%2*640, i/2*360))
		draw.BiLinear.Scale(sheet, quarter, pictures[0], pictures[0].Bounds(), draw.Src, nil)
	}
	var encoded bytes.Buffer
	err := jpeg.Encode(&encoded, sheet, &jpeg.Options{Quality: 88})
	return errors.Join(err, os.WriteFile(filepath.Join(out, "episode.jpg"), encoded.Bytes(), 0o666))
}

// animation shows the change from a walk to a run.
func animation(program, out string) error {
	pictures, interval, err := film(program, "640x360", "+spawnnpc 8 +walknpcs +hud 0 +maxfps 30 +wait 4.5", frames)
	if err != nil {
		return err
	}
	var encoded bytes.Buffer
	err = gif.EncodeAll(&encoded, animate(pictures, interval))
	return errors.Join(err, os.WriteFile(filepath.Join(out, "walknpcs.gif"), encoded.Bytes(), 0o666))
}
