package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"footfall/assets/assettest"
)

// under reports whether a package is one of the folders, or inside one.
func under(pkg string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return pkg == folder || strings.HasPrefix(pkg, folder+"/") })
}

// breach returns the rule that an import breaks, or "".
func breach(pkg, imported string) string {
	ours, isOurs := strings.CutPrefix(imported, "footfall/")
	windowed := under(pkg, "client", "render/gpu", "render/gl") && !under(pkg, "client/session", "client/internal/shell")
	switch {
	case under(imported, "github.com/hajimehoshi/ebiten") && !windowed:
		return "only client, render/gpu and render/gl import Ebitengine"
	case under(imported, "github.com/quic-go") && pkg != "net/link":
		return "only net/link imports quic-go"
	case under(imported, "github.com/qmuntal/gltf") && !under(pkg, "assets"):
		return "only assets imports gltf"
	case imported == "C":
		return "nothing uses cgo"
	case !isOurs:
	case under(pkg, "net/wire", "client/session", "net/sim/shared") && under(ours, "net/sim") && !under(ours, "net/sim/shared", "net/sim/move", "net/sim/collide", "net/sim/internal"):
		return "the wire and the session use only what both sides compute"
	case pkg == "net/sim" && under(ours, "net/sim/game", "net/sim/entities"):
		return "the engine does not import the game"
	case under(pkg, "net/sim") && !under(ours, "net/sim", "anim", "assets", "net/internal/cores"):
		return "net/sim imports only anim, assets and the worker pool"
	case under(pkg, "render") && under(ours, "net", "client"):
		return "render imports nothing of net or client"
	case under(pkg, "anim") && !under(ours, "anim"), under(pkg, "net/interp"):
		return "anim and net/interp import nothing of ours"
	case under(pkg, "client/session", "net") && (under(ours, "render/gpu", "render/gl", "client") && !under(ours, "client/session")):
		return "client/session and net need no window"
	}
	return ""
}

func TestTheRulesCanFail(t *testing.T) {
	for _, bad := range [][2]string{
		{"client/session", "github.com/hajimehoshi/ebiten/v2"}, {"client/session", "footfall/render/gpu"},
		{"client/session", "footfall/render/gl"}, {"render", "github.com/hajimehoshi/ebiten/v2"},
		{"net/server", "github.com/quic-go/quic-go"}, {"anim", "github.com/qmuntal/gltf"}, {"anim", "footfall/assets"},
		{"net/sim/move", "footfall/net/wire"}, {"render/cpu", "footfall/net/sim"}, {"net/interp", "footfall/anim"},
		{"net/wire", "footfall/net/sim"}, {"client/session", "footfall/net/sim"}, {"net/sim", "footfall/net/sim/game"},
	} {
		if breach(bad[0], bad[1]) == "" {
			t.Errorf("%s may import %s", bad[0], bad[1])
		}
	}
}

func TestLayoutAndImports(t *testing.T) {
	root, checked := os.DirFS(assettest.ModuleRoot(t)), 0
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "testdata") {
			return fs.SkipDir
		}
		if err != nil || path.Ext(name) != ".go" {
			return err
		}
		pkg := path.Dir(name)
		if pkg == "net" || !under(pkg, "cmd/footfall", "client", "render", "shaders", "anim", "net", "assets") {
			t.Errorf("%s is outside the layout", name)
		}
		if strings.HasSuffix(name, "_test.go") {
			return nil
		}
		source, err := fs.ReadFile(root, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if rule := breach(pkg, imported); rule != "" {
				t.Errorf("%s imports %s, but %s", name, imported, rule)
			}
			checked++
		}
		return err
	})
	if err != nil || checked < 100 {
		t.Errorf("checked %d imports: %v", checked, err)
	}
}
