package scene

import (
	"cmp"
	"fmt"

	"github.com/qmuntal/gltf"

	"footfall/assets/model/internal/meshopt"
)

// compressedView is a buffer view's meshopt extension.
type compressedView struct {
	Buffer, ByteOffset, ByteLength int
	meshopt.Layout
}

func isCompressed(v *gltf.BufferView) bool {
	return v.Extensions[meshoptKHR] != nil || v.Extensions[meshoptEXT] != nil
}

// decompress returns the bytes of a view that isCompressed, decoding them once. The
// view's own buffer is only for readers without the extension, and is often absent.
func (r *reader) decompress(i int, v *gltf.BufferView) ([]byte, error) {
	if data, ok := r.decompressed[i]; ok {
		return data, nil
	}
	var c compressedView
	if err := cmp.Or(extension(v.Extensions, meshoptEXT, &c), extension(v.Extensions, meshoptKHR, &c)); err != nil {
		return nil, err
	}
	data, err := r.slice(c.Buffer, c.ByteOffset, c.ByteLength)
	if err != nil {
		return nil, err
	}
	// A few bytes may stand for many, and many views may share them.
	if err := cmp.Or(r.spend(c.Count, max(c.ByteStride/4, 1)), r.spend(len(data)/4, 1)); err != nil {
		return nil, err
	}
	if data, err = meshopt.Decode(data, c.Layout); err != nil {
		return nil, fmt.Errorf("%w: export it again", err)
	}
	r.decompressed[i] = data
	return data, nil
}
