package frame

import "golang.org/x/sys/cpu"

func hasVector() bool { return cpu.X86.HasAVX2 }

//go:noescape
func outlineVector(spans *[OutlineRows]Span, edges *Edge, count int, top, left, right int32)
