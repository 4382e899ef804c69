//go:build !linux

package sound

// muteDriver has nothing to do where there is no ALSA.
func muteDriver() {}
