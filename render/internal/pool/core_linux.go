package pool

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// core returns the number of the core that the caller is on, or -1.
func core() int32 {
	number := int32(-1)
	_, _, _ = unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&number)), 0, 0) // A failure leaves -1.
	return number
}

// leave moves the caller to another core if it is on this one, and then lets it run anywhere again.
//
// Linux wakes a thread on its waker's core if the others are busy at that instant, as
// with the X server, and is slow to part the two. A frame then takes three times as long.
func leave(busy int32) {
	if busy < 0 || core() != busy {
		return
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var allowed unix.CPUSet
	if unix.SchedGetaffinity(0, &allowed) != nil {
		return
	}
	others := allowed
	others.Clear(int(busy))
	if unix.SchedSetaffinity(0, &others) == nil {
		_ = unix.SchedSetaffinity(0, &allowed) // It holds all that was just accepted.
	}
}
