//go:build !linux

package pool

// Other systems are left to place threads.

func core() int32 { return -1 }
func leave(int32) {}
