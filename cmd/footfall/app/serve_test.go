package app

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestServeReadsAConfigFileFromNotepad(t *testing.T) {
	config := filepath.Join(t.TempDir(), "my.cfg")
	serve := func(text string, args ...string) (int, string, string) {
		saved, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		if err := os.WriteFile(config, []byte(saved), 0o666); err != nil {
			t.Fatal(err)
		}
		return footfall(t, "", append([]string{"serve", "--listen", "127.0.0.1:0", "--config", config}, args...)...)
	}
	status, stdout, stderr := serve("// Ours\r\naddbot 2\r\nhostname \"Café\"\r\nmaxplayers 3\r\nmaprotation nowhere courtyard\r\n",
		"+maxplayers", "4", "+hostname", "+maxplayers", "+status", "json", "+quit")
	for _, want := range []string{"hostname is Café", "maxplayers is 4", `"map":"courtyard"`, `"bots":2`, "msg=skipped map=nowhere", "msg=stopped"} {
		if status != 0 || !strings.Contains(stdout+stderr, want) {
			t.Errorf("status %d, and no %q in:\n%s%s", status, want, stdout, stderr)
		}
	}
	for _, text := range []string{"\r\nsv_pasword x", "map courtyard\r\nmaxplayers many", "// Newer\r\nversion 2"} {
		if status, stdout, stderr := serve(text); status != 1 || !strings.Contains(stderr, "my.cfg, line 2: ") || stdout != "" {
			t.Errorf("%q gave status %d, %q and %q", text, status, stdout, stderr)
		}
	}
}

func TestAConfigFileOfVersion1StillWorks(t *testing.T) {
	status, stdout, stderr := footfall(t, "", "serve", "--listen", "127.0.0.1:0", "--config", "testdata/server-1.cfg",
		"+hostname", "+sv_password", "+deathmatch", "+fraglimit", "+timelimit", "+status", "json", "+quit")
	for _, want := range []string{
		`hostname is "Friday ""night"""`, "sv_password is sesame", "deathmatch is 1", "fraglimit is 20", "timelimit is 15",
		`"map":"courtyard"`, `"bots":2`,
	} {
		if status != 0 || !strings.Contains(stdout, want) {
			t.Errorf("status %d, and no %q in:\n%s%s", status, want, stdout, stderr)
		}
	}
}
