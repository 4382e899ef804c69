//go:build !amd64

package blit

func swapMost(_, _ []byte) int { return 0 }
