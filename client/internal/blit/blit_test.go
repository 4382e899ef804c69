package blit

import (
	"bytes"
	"testing"
)

func TestAnOddNumberOfPixelsIsSwapped(t *testing.T) {
	got := make([]byte, 12)
	swapRedAndBlue(got, []byte{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
	if want := []byte{3, 2, 1, 4, 7, 6, 5, 8, 11, 10, 9, 12}; !bytes.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
