package glfw

import "golang.org/x/sys/windows"

// allowInputMethod gives the window back the input method that Ebitengine takes from it,
// or takes it again. Windows then shows the composition itself.
func allowInputMethod(allow bool) {
	const defaultContext = 0x10 // IACE_DEFAULT
	var flags uintptr
	if allow {
		flags = defaultContext
	}
	// Either failure leaves the keys typing their own letters.
	window, _, _ := windows.NewLazySystemDLL("user32.dll").NewProc("GetActiveWindow").Call()
	_, _, _ = windows.NewLazySystemDLL("imm32.dll").NewProc("ImmAssociateContextEx").Call(window, 0, flags)
}
