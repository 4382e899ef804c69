package scene

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"
)

// ErrFBX is the error for a file in that format.
var ErrFBX = errors.New("FBX is not read: convert it with `assimp export IN.fbx OUT.glb`, or in Blender")

// readDocument decodes the JSON. The library's own decoder is not used, since
// it allocates from the file's counts and misreads some data URIs.
func (r *reader) readDocument(data []byte) error {
	if bytes.HasPrefix(data, []byte("glTF")) {
		var err error
		if data, r.chunk, err = splitBinary(data); err != nil {
			return err
		}
	}
	data = bytes.Trim(bytes.TrimPrefix(data, []byte("\ufeff")), " \t\r\n\x00")
	switch {
	case bytes.HasPrefix(data, []byte("Kaydara FBX")) || bytes.HasPrefix(data, []byte("; FBX")):
		return ErrFBX
	case !bytes.HasPrefix(data, []byte("{")):
		return errors.New("not a glTF file: export the model as .glb or .gltf")
	case bytes.Count(data, []byte("{")) > maxObjects:
		return tooMany("JSON objects", maxObjects)
	case bytes.Count(data, []byte(","))+bytes.Count(data, []byte("[")) > maxValues:
		return tooMany("JSON values", maxValues)
	}
	if err := json.Unmarshal(data, &r.doc); err != nil {
		return fmt.Errorf("damaged, cut off or not glTF 2: %.200q", err.Error())
	}
	if v := r.doc.Asset.Version; !strings.HasPrefix(v, "2") {
		return fmt.Errorf("glTF version %.20q is not supported: export it as glTF 2", v)
	}
	return r.checkExtensions()
}

// splitBinary returns the JSON chunk of a .glb file and its binary one, if any.
func splitBinary(data []byte) (text, chunk []byte, err error) {
	const fileHeader, chunkHeader = 12, 8
	cutOff := errors.New("the file is cut off: copy or export it again")
	if len(data) < fileHeader+chunkHeader || uint64(binary.LittleEndian.Uint32(data[8:])) > uint64(len(data)) {
		return nil, nil, cutOff
	}
	if v := binary.LittleEndian.Uint32(data[4:]); v != 2 {
		return nil, nil, fmt.Errorf("glTF version %d is not supported: export it as glTF 2", v)
	}
	for data = data[fileHeader:]; len(data) >= chunkHeader && chunk == nil; {
		size, kind := binary.LittleEndian.Uint32(data), string(data[4:chunkHeader])
		data = data[chunkHeader:]
		if uint64(size) > uint64(len(data)) {
			return nil, nil, cutOff
		}
		switch kind {
		case "JSON":
			text = data[:size]
		case "BIN\x00":
			chunk = data[:size]
		}
		data = data[size:]
	}
	return text, chunk, nil
}

// fetch returns what a URI names: data within it, or a file beside the model.
func (r *reader) fetch(uri string) ([]byte, error) {
	if strings.HasPrefix(uri, "data:") {
		_, text, _ := strings.Cut(uri, ";base64,")
		data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
		if err != nil || text == "" {
			return nil, errors.New("its embedded data is not base64")
		}
		return data, nil
	}
	name, err := url.PathUnescape(uri)
	if err != nil {
		name = uri // some tools leave a percent sign as it is
	}
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if !fs.ValidPath(name) && !isPictureAbove(name) || strings.ContainsFunc(name, func(c rune) bool { return c == ':' || c < ' ' }) {
		return nil, fmt.Errorf("%.100q is outside the model's folder", uri)
	}
	return r.open(name)
}

// isPictureAbove reports whether a clean name leads up out of the model's folder to a
// picture. A host hands all of a model's files to its guests, so a downloaded model
// must not be able to name the saves, scripts and keys that may lie about it.
func isPictureAbove(name string) bool {
	return strings.HasPrefix(name, "../") && slices.Contains([]string{".png", ".jpg", ".jpeg", ".webp"}, strings.ToLower(path.Ext(name)))
}

func (r *reader) buffer(i int) ([]byte, error) {
	if data, ok := r.buffers[i]; ok {
		return data, nil
	}
	b, err := item(r.doc.Buffers, i, "buffer")
	if err != nil {
		return nil, err
	}
	data := r.chunk
	if b.URI != "" {
		if data, err = r.fetch(b.URI); err != nil {
			return nil, fmt.Errorf("buffer %d: %w", i, err)
		}
	}
	if len(data) < b.ByteLength {
		return nil, fmt.Errorf("buffer %d is cut off: it has %d of %d bytes", i, len(data), b.ByteLength)
	}
	r.buffers[i] = data
	return data, nil
}

// view returns a buffer view's bytes, and its stride or 0.
func (r *reader) view(i int) (data []byte, stride int, err error) {
	v, err := item(r.doc.BufferViews, i, "buffer view")
	if err != nil {
		return nil, 0, err
	}
	if isCompressed(v) {
		data, err = r.decompress(i, v)
	} else {
		data, err = r.slice(v.Buffer, v.ByteOffset, v.ByteLength)
	}
	if err != nil {
		return nil, 0, fmt.Errorf("buffer view %d: %w", i, err)
	}
	return data, v.ByteStride, nil
}

// slice returns part of a buffer.
func (r *reader) slice(buffer, offset, length int) ([]byte, error) {
	data, err := r.buffer(buffer)
	if err != nil {
		return nil, err
	}
	if offset < 0 || length < 0 || length > len(data)-offset {
		return nil, errors.New("it lies outside its buffer")
	}
	return data[offset:][:length], nil
}
