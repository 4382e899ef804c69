//go:build !linux

package sound

// driverBuffer leaves it to the driver how much sound it holds, since with less it has gaps.
const driverBuffer = 0

// muteDriver has nothing to do where there is no ALSA.
func muteDriver() {}

// openServer leaves the playing to oto.
func openServer(*feed) *device { return nil }
