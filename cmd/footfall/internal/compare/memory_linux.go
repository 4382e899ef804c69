package main

import (
	"os"
	"syscall"
)

// peakMemory returns the most megabytes that a process had resident.
func peakMemory(ended *os.ProcessState) float64 {
	return float64(ended.SysUsage().(*syscall.Rusage).Maxrss) * 1024 / 1e6
}
