package client_test

import (
	"os"
	"path/filepath"
	"strings"

	"footfall/assets/assettest"
)

// Mesa can write out the shaders that it is given, and read others in their place.
// So a real driver is made to refuse those that only the GPU back end has.
func comeBackFromARefusedShader(d *desktop) {
	t := d.TB
	play := func(renderer, variable, folder string) string {
		game := d.command(d.program, "--home", d.home, "--size", "320x200", "--renderer", renderer, "+screenshot", renderer+".png", "+echo", "played", "+quit")
		game.Env = append(game.Env, "MESA_SHADER_CACHE_DISABLE=true", variable+"="+folder)
		out, err := game.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		return string(out)
	}
	common, all := t.TempDir(), t.TempDir()
	play("cpu", "MESA_SHADER_DUMP_PATH", common)
	play("gpu", "MESA_SHADER_DUMP_PATH", all)
	shaders, _ := os.ReadDir(all)
	if len(shaders) == 0 {
		assettest.Unavailable(t, "the OpenGL driver is not a Mesa that can replace shaders")
	}
	for _, shader := range shaders {
		if _, err := os.Stat(filepath.Join(common, shader.Name())); err == nil {
			continue
		}
		if err := os.WriteFile(filepath.Join(all, shader.Name()), []byte("nonsense"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if out := play("gpu", "MESA_SHADER_READ_PATH", all); !strings.Contains(out, "drawing on the CPU, because the graphics driver failed") || !strings.Contains(out, "played") {
		t.Errorf("it printed %q", out)
	}
}
