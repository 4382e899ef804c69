package blit

import (
	"bytes"
	"testing"
)

func TestAnyNumberOfPixelsIsSwapped(t *testing.T) {
	var from, want []byte
	for i := byte(0); i < 4*20; i += 4 {
		from, want = append(from, i, i+1, i+2, i+3), append(want, i+2, i+1, i, i+3)
		got := make([]byte, len(from))
		swapRedAndBlue(got, from)
		if !bytes.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func BenchmarkSwap(b *testing.B) {
	to, from := make([]byte, 4*1280*720), bytes.Repeat([]byte{1}, 4*1280*720)
	for b.Loop() {
		swapRedAndBlue(to, from)
	}
}
