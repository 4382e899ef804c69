package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"footfall/assets/assettest"
)

func TestTheReferenceIsUpToDate(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(assettest.ModuleRoot(t), "docs", "classes.md"))
	if err != nil {
		t.Fatal(err)
	}
	if strings.ReplaceAll(string(page), "\r\n", "\n") != reference() {
		t.Error("docs/classes.md is stale: run go generate ./net/sim/entities")
	}
}
