package opengl

import "unsafe"

const (
	glArrayBuffer        = 0x8892
	glElementArrayBuffer = 0x8893
	glUniformBuffer      = 0x8a11
	glStreamDraw         = 0x88e0
	glStaticDraw         = 0x88e4
	glTriangles          = 4
	glUnsignedInt        = 0x1405
)

// Scalar is the type of an attribute's components. Shaders see each as a float.
type Scalar uint16

// The scalars. A Share is a byte that runs from 0 to 1.
const (
	Share  Scalar = 0x1401
	Uint16 Scalar = 0x1403
	Float  Scalar = 0x1406
)

// Attribute is a field of a vertex.
type Attribute struct {
	// Name is the vertex shader's.
	Name   string
	Scalar Scalar
	Count  int
	Offset uintptr
}

// Mesh is vertices of one type, and triangles that name them.
type Mesh[V any] struct {
	c                        *Context
	array, vertices, indices uintptr
}

// NewMesh returns an empty mesh, for programs that were linked with the same layout.
func NewMesh[V any](c *Context, layout []Attribute) *Mesh[V] {
	m := &Mesh[V]{c, c.generate(c.fn.GenVertexArrays), c.generate(c.fn.GenBuffers), c.generate(c.fn.GenBuffers)}
	c.bindArray(m.array)
	c.call(c.fn.BindBuffer, glArrayBuffer, m.vertices)
	c.call(c.fn.BindBuffer, glElementArrayBuffer, m.indices)
	var vertex V
	for i, a := range layout {
		c.call(c.fn.EnableVertexAttribArray, uintptr(i))
		c.call(c.fn.VertexAttribPointer, uintptr(i), uintptr(a.Count), uintptr(a.Scalar), truth(a.Scalar == Share), unsafe.Sizeof(vertex), a.Offset)
	}
	return m
}

// Delete frees the mesh.
func (m *Mesh[V]) Delete() {
	m.c.bound.vertexArray = 0
	m.c.discard(m.c.fn.DeleteVertexArrays, m.array)
	m.c.discard(m.c.fn.DeleteBuffers, m.vertices)
	m.c.discard(m.c.fn.DeleteBuffers, m.indices)
}

// Lifetime tells the driver how long data will be kept.
type Lifetime uintptr

// The lifetimes.
const (
	OneFrame   Lifetime = glStreamDraw
	ManyFrames Lifetime = glStaticDraw
)

// SetVertices replaces the vertices.
func (m *Mesh[V]) SetVertices(vertices []V, kept Lifetime) {
	m.c.call(m.c.fn.BindBuffer, glArrayBuffer, m.vertices)
	fill(m.c, glArrayBuffer, vertices, kept)
}

// SetIndices replaces the triangles.
func (m *Mesh[V]) SetIndices(indices []uint32, kept Lifetime) {
	m.c.bindArray(m.array)
	fill(m.c, glElementArrayBuffer, indices, kept)
}

// fill gives a buffer new storage, so that it need not wait for draws that read the old.
func fill[T any](c *Context, target uintptr, data []T, kept Lifetime) {
	if len(data) > 0 {
		c.call(c.fn.BufferData, target, uintptr(len(data))*unsafe.Sizeof(data[0]), address(c, data), uintptr(kept))
	}
}

// Triangles is a run of a mesh's indices.
type Triangles struct {
	array        uintptr
	First, Count int
}

// Triangles returns some indices from the first.
func (m *Mesh[V]) Triangles(first, count int) Triangles { return Triangles{m.array, first, count} }

// Draw draws some instances of triangles.
func (c *Context) Draw(t Triangles, instances int) {
	c.bindArray(t.array)
	c.draw(c.fn.DrawElementsInstanced, glTriangles, uintptr(t.Count), glUnsignedInt, uintptr(4*t.First), uintptr(instances))
}

func (c *Context) bindArray(array uintptr) {
	if c.bound.vertexArray != array {
		c.bound.vertexArray = array
		c.call(c.fn.BindVertexArray, array)
	}
}

// Blocks is a list of values for one of the shaders' uniform blocks. T must be laid
// out by the std140 rules, and hold no pointer.
type Blocks[T any] struct {
	c               *Context
	buffer, binding uintptr
	size, stride    int
	bytes           []byte
}

// NewBlocks returns an empty list for the block with a binding.
func NewBlocks[T any](c *Context, binding int) *Blocks[T] {
	var block T
	size, step := int(unsafe.Sizeof(block)), c.UniformAlignment
	return &Blocks[T]{c: c, buffer: c.generate(c.fn.GenBuffers), binding: uintptr(binding), size: size, stride: (size + step - 1) / step * step}
}

// Delete frees the list.
func (b *Blocks[T]) Delete() { b.c.discard(b.c.fn.DeleteBuffers, b.buffer) }

// Add appends a value, which the card sees after Send.
func (b *Blocks[T]) Add(block *T) {
	at := len(b.bytes)
	b.bytes = append(b.bytes, make([]byte, b.stride)...)
	copy(b.bytes[at:], unsafe.Slice((*byte)(unsafe.Pointer(block)), b.size))
}

// Send gives the card the values that were added since it was last called.
func (b *Blocks[T]) Send() {
	b.c.call(b.c.fn.BindBuffer, glUniformBuffer, b.buffer)
	fill(b.c, glUniformBuffer, b.bytes, OneFrame)
	b.bytes = b.bytes[:0]
}

// Use gives the shaders one of the values that were sent.
func (b *Blocks[T]) Use(i int) {
	b.c.call(b.c.fn.BindBufferRange, glUniformBuffer, b.binding, b.buffer, uintptr(i*b.stride), uintptr(b.size))
}
