package model

import (
	"testing"

	"footfall/assets/assettest"
)

func BenchmarkLoad(b *testing.B) {
	path := assettest.Corpus(b, "models/humanoids/quaternius_ual/quaternius_ual.gltf")
	b.ReportAllocs()
	for b.Loop() {
		if _, err := LoadFile(path); err != nil {
			b.Fatal(err)
		}
	}
}
