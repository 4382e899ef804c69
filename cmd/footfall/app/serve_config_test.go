package app

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"footfall/assets/library/librarytest"
	"footfall/net/server"
)

// serveWith runs a server on a config file, and has it quit after some more arguments.
func serveWith(t *testing.T, text string, args ...string) (status int, stdout, stderr string) {
	t.Helper()
	config := filepath.Join(t.TempDir(), "my.cfg")
	if err := os.WriteFile(config, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return footfall(t, "", append(append([]string{"serve", "--listen", "127.0.0.1:0", "--config", config}, args...), "+quit")...)
}

func wantRefusal(t *testing.T, text string, line int) {
	t.Helper()
	status, stdout, stderr := serveWith(t, text)
	if status != 1 || !strings.Contains(stderr, fmt.Sprintf("my.cfg, line %d: ", line)) || strings.Contains(stdout, "listening") {
		t.Errorf("%q gave status %d, %q and %q", text, status, stdout, stderr)
	}
}

// configReader returns a function that reads a config file's text as a server would.
func configReader(t *testing.T) func(text string) ([]order, error) {
	lib, _ := librarytest.New() // Only a game folder can fail.
	game, config := server.New(server.Config{Library: lib}), filepath.Join(t.TempDir(), "my.cfg")
	t.Cleanup(game.Close)
	return func(text string) ([]order, error) {
		if err := os.WriteFile(config, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		return readConfig(game.Console(), config, "")
	}
}

func TestAPasswordThatIsNotWhatItSeemsIsRefused(t *testing.T) {
	read := configReader(t)
	for _, name := range []string{"sv_password", "rcon_password"} {
		for _, rest := range []string{
			"", " //sesame", " = sesame", " =sesame", " : sesame", " open;sesame", " open;status", " open;//sesame", " open//sesame",
			" “sesame”", " ‘open sesame’", " 'sesame'", ` "sesame”`, ` sesame"`, ` "sesame`, ` "open"sesame`, ` "a\"b"`, ` "open" "sesame"`,
			" sesame # ours", " sesame #ours", " open  sesame", ` " "`, ` "sesame "`, " ses\u200bame", " " + strings.Repeat("x", 200),
			" sesame; " + name + ` ""`,
		} {
			_, err := read("hostname Ours\rmap courtyard\r\n" + name + rest + "\n")
			if err == nil || !strings.Contains(err.Error(), "my.cfg, line 3: ") || strings.Contains(err.Error(), "sesame") {
				t.Errorf("%s%s gave %v", name, rest, err)
			}
		}
	}
}

func TestAnyLineThatFailsStopsTheServerWhereverItStands(t *testing.T) {
	for _, text := range []string{
		"map courtyard\nsv_passwrd sesame", "addbot 1\nsv_password=sesame", "wait 600\nsv_passwrd sesame", "wait 0.1\nspawnnpc many",
		"\nmap nowhere", "\nsv_password “sesame”", "\nhostname " + strings.Repeat("x", 200), "\nfraglimit = 20", "\nwait soon",
	} {
		wantRefusal(t, text, 2)
	}
	if status, stdout, stderr := serveWith(t, "", "+sv_passwrd", "sesame"); status != 1 || stdout != "" {
		t.Errorf("a mistake on the command line gave status %d, %q and %q", status, stdout, stderr)
	}
	if status, _, stderr := serveWith(t, "hostname Caf\xe9"); status != 1 || !strings.Contains(stderr, "my.cfg: it is not valid text: save it as UTF-8") {
		t.Errorf("Windows-1252 gave status %d and %q", status, stderr)
	}
}

func TestPasswordsThatAreClearAreTaken(t *testing.T) {
	read := configReader(t)
	for line, want := range map[string]string{
		`sv_password sesame // ours`: "sesame", `sv_password open sesame`: "open sesame", `sv_password "open;sesame"`: "open;sesame",
		`sv_password "//“a”= #"`: "//“a”= #", `sv_password sesame; hostname Ann’s #1`: "sesame", `/SV_PASSWORD ""`: "", `sv_password #1`: "#1",
	} {
		if script, err := read(line); err != nil || script[0].value() != want {
			t.Errorf("%s gave %q and %v", line, script, err)
		}
	}
}

func TestTheFirstMapComesBeforeTheFilesCommands(t *testing.T) {
	if status, stdout, stderr := serveWith(t, "addbot 2", "+map", "courtyard", "+status", "json"); status != 0 || !strings.Contains(stdout, `"bots":2`) {
		t.Errorf("status %d, %q and %q", status, stdout, stderr)
	}
}

func TestBansThatCannotBeReadStopTheServer(t *testing.T) {
	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, "bans.txt"), []byte("192.0.2.7 Ren\xe9\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	var stdout, stderr strings.Builder
	status := Main([]string{"serve", "--listen", "127.0.0.1:0", "--home", home, "+quit"}, Options{Stdin: strings.NewReader(""), Stdout: &stdout, Stderr: &stderr})
	if status != 1 || !strings.Contains(stderr.String(), "bans.txt") || stdout.Len() != 0 {
		t.Errorf("status %d, %q and %q", status, &stdout, &stderr)
	}
}
