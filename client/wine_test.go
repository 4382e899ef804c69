//go:build linux && wine

package client_test

import (
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"footfall/assets/assettest"
)

// TestWine plays the Windows program. "make wine" runs it.
func TestWine(t *testing.T) {
	for _, tool := range []string{"wine", "wineserver", linker, "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil {
			assettest.Unavailable(t, tool+" is not installed")
		}
	}
	d := newDesktop(t, "wine")
	build := exec.Command("go", "build", "-o", filepath.Join(d.home, "footfall.exe"), "footfall/cmd/footfall")
	build.Env = append(os.Environ(), "GOOS=windows", "GOARCH=amd64")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	d.installWindows()

	p := d.launch("footfall.exe", "--home", "home", "--size", "480x324", "+cl_hint", "0")
	p.focus("--name", "courtyard - Footfall")
	empty := p.windowsScreenshot()
	if !showsTheCourtyard(empty) {
		t.Error("the picture is not of the courtyard")
	}
	p.press("grave")
	p.enter("/spawnnpc 8", "8 NPCs")
	p.enter("/walknpcs", "Walking 8")
	p.enter("status json", `"npcs":8`)
	p.press("Escape")
	d.eventually("NPCs are drawn, and move", func() bool {
		first, second := p.windowsScreenshot(), p.windowsScreenshot()
		return showsTheCourtyard(first) && changedInTheSquare(empty, first) > 500 && changedInTheSquare(first, second) > 100
	})
	p.press("grave")
	p.enter("echo bye; quit", "bye")
	for range p.lines {
	}
	if err := p.process.Wait(); err != nil {
		t.Errorf("it ended with %v, after %q", err, &p.errors)
	}
}

const linker = "x86_64-w64-mingw32-ld"

// installWindows makes Wine's folder in the desktop's home. Wine 8 lacks the library that
// Go takes random numbers from, so one is linked that passes the call on to its older twin.
func (d *desktop) installWindows() {
	d.variables = []string{"WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=", "TMPDIR=" + d.home}
	d.Cleanup(func() { _ = d.command("wineserver", "--kill").Run() }) // It has ended by itself if nothing was left running.
	if err := d.command("wine", "wineboot", "--init").Run(); err != nil {
		d.Fatal(err)
	}
	d.write("random.def", "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
	d.run(linker, "--shared", "--entry=0", "-o", ".wine/drive_c/windows/system32/bcryptprimitives.dll", "random.def")
}

// windowsScreenshot finds the file by its place in the home, since the program names it as Windows does.
func (p *player) windowsScreenshot() image.Image {
	p.answer("F12", "Saved ")
	files, _ := filepath.Glob(filepath.Join(p.home, "home", "screenshots", "*.png")) // The pattern is sound.
	if len(files) != 1 {
		p.Fatalf("the screenshots are %q", files)
	}
	picture := p.readPicture(files[0])
	if err := os.Remove(files[0]); err != nil {
		p.Fatal(err)
	}
	return picture
}

// changedInTheSquare counts the pixels that differ in the middle third of two pictures, clear of messages and the weapon.
func changedInTheSquare(a, b image.Image) (count int) {
	size := a.Bounds().Size()
	for y := size.Y * 2 / 5; y < size.Y*3/5; y++ {
		for x := range size.X {
			if a.At(x, y) != b.At(x, y) {
				count++
			}
		}
	}
	return count
}
