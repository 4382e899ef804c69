//go:build !amd64

package frame

func hasVector() bool { return false }

// Nothing calls this: it stands in for the assembly of amd64.
func outlineVector(spans *[OutlineRows]Span, edges *Edge, count int, top, left, right int32) {}
