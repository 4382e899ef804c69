package sound

import "github.com/ebitengine/purego"

// driverBuffer is the sound that the driver holds. Its own choice, 100 ms, is more than it needs.
const driverBuffer = shortestBuffer

// muteDriver stops ALSA from printing a page of errors for each device that it
// cannot open.
func muteDriver() {
	alsa, err := purego.Dlopen("libasound.so.2", purego.RTLD_LAZY|purego.RTLD_GLOBAL)
	if err != nil {
		return
	}
	if setHandler, err := purego.Dlsym(alsa, "snd_lib_error_set_handler"); err == nil {
		purego.SyscallN(setHandler, purego.NewCallback(func() {}))
	}
}
