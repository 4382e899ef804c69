package opengl

import (
	"errors"
	"fmt"
	"runtime"
	"unsafe"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/windows"
)

// lookUp asks the driver for a function, and Windows for those of OpenGL 1.1.
func lookUp(name string) (uintptr, error) {
	library := windows.NewLazySystemDLL("opengl32.dll")
	if err := library.Load(); err != nil {
		return 0, err
	}
	if current, _, _ := library.NewProc("wglGetCurrentContext").Call(); current == 0 {
		return 0, errors.New("the window has no OpenGL, which is chosen as the game starts")
	}
	if old := library.NewProc(name); old.Find() == nil {
		return old.Addr(), nil
	}
	address, _, _ := library.NewProc("wglGetProcAddress").Call(uintptr(unsafe.Pointer(&append([]byte(name), 0)[0])))
	// Drivers say no with any of -1 to 3.
	if address+1 <= 4 {
		return 0, fmt.Errorf("the driver lacks %s", name)
	}
	return address, nil
}

// pixelFormat is a PIXELFORMATDESCRIPTOR.
type pixelFormat struct {
	size, version   uint16
	flags           uint32
	kind, colourBit uint8
	_               [30]byte
}

// Available reports whether a window that asks for OpenGL will get version 3.2.
// Ebitengine cannot try again with DirectX once it has failed, so this tries first,
// with a window of its own that is never shown.
func Available() bool {
	const drawToWindow, supportOpenGL, doubleBuffer = 4, 0x20, 1
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	user, gdi, wgl := windows.NewLazySystemDLL("user32.dll"), windows.NewLazySystemDLL("gdi32.dll"), windows.NewLazySystemDLL("opengl32.dll")
	if wgl.Load() != nil {
		return false
	}
	window := invoke(user, "CreateWindowExW", 0, uintptr(unsafe.Pointer(windows.StringToUTF16Ptr("STATIC"))), 0, 0, 0, 0, 1, 1, 0, 0, 0, 0)
	defer invoke(user, "DestroyWindow", window)
	device := invoke(user, "GetDC", window)
	defer invoke(user, "ReleaseDC", window, device)
	format := &pixelFormat{size: uint16(unsafe.Sizeof(pixelFormat{})), version: 1, flags: drawToWindow | supportOpenGL | doubleBuffer, colourBit: 24}
	invoke(gdi, "SetPixelFormat", device, invoke(gdi, "ChoosePixelFormat", device, uintptr(unsafe.Pointer(format))), uintptr(unsafe.Pointer(format)))
	context := invoke(wgl, "wglCreateContext", device)
	defer invoke(wgl, "wglDeleteContext", context)
	if context == 0 || uint32(invoke(wgl, "wglMakeCurrent", device, context)) == 0 {
		return false
	}
	defer invoke(wgl, "wglMakeCurrent", 0, 0)

	var getString func(name uint32) string
	purego.RegisterFunc(&getString, wgl.NewProc("glGetString").Addr())
	var major, minor int
	_, err := fmt.Sscanf(getString(glVersion), "%d.%d", &major, &minor)
	return err == nil && 10*major+minor >= 32
}

//go:uintptrescapes
func invoke(library *windows.LazyDLL, name string, arguments ...uintptr) uintptr {
	result, _, _ := library.NewProc(name).Call(arguments...)
	return result
}
