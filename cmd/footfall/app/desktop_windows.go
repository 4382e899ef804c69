package app

import (
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// outputIsLost reports whether the program was started by a double click. Then
// Ebitengine has let go of its console, or else that closes with the program.
func outputIsLost() bool {
	var sharers [2]uint32
	count, _, _ := windows.NewLazySystemDLL("kernel32.dll").NewProc("GetConsoleProcessList").Call(uintptr(unsafe.Pointer(&sharers)), uintptr(len(sharers)))
	switch kind, _ := windows.GetFileType(windows.Handle(os.Stderr.Fd())); kind {
	case windows.FILE_TYPE_DISK, windows.FILE_TYPE_PIPE:
		return false
	case windows.FILE_TYPE_CHAR:
		return count == 1
	}
	return true
}

// alert shows a message in a window, and waits for the user to close it.
func alert(text string) {
	_, _ = windows.MessageBox(0, windows.StringToUTF16Ptr(text), windows.StringToUTF16Ptr("Footfall"), windows.MB_ICONERROR|windows.MB_SETFOREGROUND)
}

// withoutConsole stops Windows from opening a console for a child, as it does where the parent has none.
func withoutConsole(child *exec.Cmd) {
	child.Stdout, child.Stderr = nil, nil
	child.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS}
}
