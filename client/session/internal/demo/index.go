package demo

import (
	"bufio"
	"compress/flate"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"footfall/assets/library"
	"footfall/net/wire"
)

// Demo is a file that has been looked through. It is a library.Supplier of what
// it carries, and is safe for concurrent use.
type Demo struct {
	// Length is the time of the last whole frame.
	Length time.Duration
	Schema wire.Schema

	file   *io.SectionReader
	keys   []key
	assets map[string]*carried
	// numbers is set for a demo of version 1.
	numbers *renumbering
}

// key is where playing can begin.
type key struct {
	offset int64
	// before is the time of the frame before it.
	before time.Duration
}

// carried says where an asset's record is, and each of its files.
type carried struct {
	list  span
	files []span
}

type span struct{ offset, size int64 }

// cursor walks the records of a file.
type cursor struct {
	file *io.SectionReader
	in   *bufio.Reader
	// offset is that of the next record, and content where the last one's is.
	offset  int64
	content span
	buffer  []byte
}

func newCursor(file *io.SectionReader, offset int64) *cursor {
	return &cursor{file: file, in: bufio.NewReaderSize(io.NewSectionReader(file, offset, file.Size()-offset), 32<<10), offset: offset}
}

// next returns a record, without its data if that is large. It reports false at
// the end, at a cut, and at the zeros that a power cut can leave.
func (c *cursor) next() (kind byte, data []byte, ok bool) {
	head, _ := c.in.Peek(1 + binary.MaxVarintLen64)
	if len(head) < 2 || head[0] == 0 {
		return 0, nil, false
	}
	size, n := binary.Uvarint(head[1:])
	start := c.offset + 1 + int64(n)
	kind = head[0]
	if n <= 0 || size > uint64(c.file.Size()-start) {
		return 0, nil, false
	}
	c.content, c.offset = span{start, int64(size)}, start+int64(size)
	if size > maxRecord {
		c.in.Reset(io.NewSectionReader(c.file, c.offset, c.file.Size()-c.offset))
		return kind, nil, true
	}
	_, _ = c.in.Discard(1 + n) // it has been peeked at
	c.buffer = append(c.buffer[:0], make([]byte, size)...)
	_, err := io.ReadFull(c.in, c.buffer)
	return kind, c.buffer, err == nil
}

// Check reads only the first line, and reports a file that is no demo that can be played.
func Check(file *io.SectionReader) error {
	_, _, err := readVersion(file)
	return err
}

// readVersion also returns the offset of the first record.
func readVersion(file *io.SectionReader) (n int, end int64, err error) {
	line, _ := bufio.NewReader(io.NewSectionReader(file, 0, 32)).ReadString('\n')
	n, _ = strconv.Atoi(strings.TrimSpace(strings.TrimPrefix(line, magic)))
	switch {
	case n < 1 || line != fmt.Sprintf("%s%d\n", magic, n):
		err = errors.New("it is not a Footfall demo")
	case n > version:
		err = fmt.Errorf("it is of version %d, and this Footfall plays up to version %d", n, version)
	}
	return n, int64(len(line)), err
}

// Open looks through a file, which takes about as long as reading it.
func Open(file *io.SectionReader) (*Demo, error) {
	n, start, err := readVersion(file)
	if err != nil {
		return nil, err
	}
	d, records := &Demo{file: file, assets: map[string]*carried{}}, newCursor(file, start)
	if n == 1 {
		d.numbers = version1Numbers()
	}
	if _, data, ok := records.next(); ok {
		// The protocol's own version does not matter to a demo.
		var m wire.Message
		if json.Unmarshal(data, &m) != nil || m.Welcome == nil || m.Welcome.Schema.Check() != nil {
			return nil, errors.New("it is damaged")
		}
		d.Schema = m.Welcome.Schema
	}
	if d.index(records) == 0 {
		return nil, errors.New("it ends before its first frame")
	}
	return d, nil
}

func (d *Demo) index(records *cursor) (frames int) {
	newest := &carried{}
	for len(d.keys) < maxKeys {
		offset := records.offset
		kind, data, ok := records.next()
		switch {
		case !ok:
			return frames
		case kind == kindKey:
			d.keys = append(d.keys, key{offset, d.Length})
		case kind == kindFrame && len(d.keys) > 0:
			header, _, _ := readHeader(data)
			d.Length += header.elapsed()
			frames++
		case kind == kindAsset:
			var a asset
			newest = (&carried{list: records.content})
			if json.Unmarshal(data, &a) == nil && len(a.Hash) <= 64 && len(d.assets) < maxAssets {
				d.assets[a.Hash] = newest
			}
		case kind == kindFile && len(newest.files) < library.MaxFiles:
			newest.files = append(newest.files, records.content)
		}
	}
	return frames
}

var errNotCarried = errors.New("the demo does not carry it: add its game folder with --game")

// List implements library.Supplier.
func (d *Demo) List(hash string) ([]library.File, error) {
	c := d.assets[hash]
	if c == nil {
		return nil, errNotCarried
	}
	var a asset
	if err := json.NewDecoder(io.NewSectionReader(d.file, c.list.offset, c.list.size)).Decode(&a); err != nil || len(a.Files) != len(c.files) {
		return nil, errNotCarried
	}
	return a.Files, nil
}

// Open implements library.Supplier, for files that List has named.
func (d *Demo) Open(hash string, files []int, _ int64) (io.Reader, error) {
	var parts []io.Reader
	for _, i := range files {
		at := d.assets[hash].files[i]
		parts = append(parts, &unpacker{packed: io.NewSectionReader(d.file, at.offset, at.size)})
	}
	return io.MultiReader(parts...), nil
}

// unpacker takes no memory until it is read.
type unpacker struct{ packed, unpacked io.Reader }

func (u *unpacker) Read(buffer []byte) (int, error) {
	if u.unpacked == nil {
		u.unpacked = flate.NewReader(u.packed)
	}
	return u.unpacked.Read(buffer)
}
