package persist_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"footfall/net/sim/internal/persist"
)

type node struct {
	name     string
	weights  [3]float32
	next     *node
	children []node
	byNode   map[*node]int8
	cache    []int `save:"cache"`
}

func write(pointer any) []byte {
	w := persist.NewWriter()
	w.Add(pointer)
	data, _ := w.Finish()
	return data
}

func read(data []byte, pointer any) (unknown []string, err error) {
	r := persist.NewReader(data)
	r.Bind(1, pointer)
	err = r.Read()
	return r.Unknown(), err
}

func TestAGraphComesBackWithItsShape(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		nodes := make([]*node, rapid.IntRange(1, 6).Draw(t, "count"))
		for i := range nodes {
			nodes[i] = &node{name: string(rapid.SliceOf(rapid.Byte()).Draw(t, "name")), cache: []int{1}}
		}
		for _, n := range nodes {
			n.next, n.weights[1] = rapid.SampledFrom(nodes).Draw(t, "next"), rapid.Float32Range(-1e30, 1e30).Draw(t, "weight")
			n.children, n.byNode = []node{{next: n}}, map[*node]int8{n.next: -3}
		}
		got := &node{weights: [3]float32{9, 9, 9}}
		if _, err := read(write(nodes[0]), got); err != nil {
			t.Fatal(err)
		}
		twins := map[*node]*node{}
		for a, b, i := nodes[0], got, 0; i < 2*len(nodes); a, b, i = a.next, b.next, i+1 {
			if twins[a] != nil && twins[a] != b || a.name != b.name || a.weights != b.weights || b.children[0].next != b || b.byNode[b.next] != -3 || a.cache != nil {
				t.Fatalf("%+v came back as %+v", a, b)
			}
			twins[a] = b
		}
	})
}

func TestTypesMayGainLoseAndRenameFields(t *testing.T) {
	type before struct {
		speed, wait int
		gone        *node
	}
	type after struct {
		added, wait int
		pace        int `save:"speed"`
	}
	got := after{added: 5, wait: 3}
	unknown, err := read(write(&before{speed: 100, wait: 0, gone: &node{}}), &got)
	if err != nil || got != (after{added: 5, pace: 100}) || !slices.Equal(unknown, []string{"after.gone"}) {
		t.Errorf("%+v, %q, %v", got, unknown, err)
	}
}

func FuzzRead(f *testing.F) {
	n := &node{name: "a", weights: [3]float32{1, 2}, children: []node{{name: "b"}}}
	n.next, n.byNode = &node{next: n}, map[*node]int8{n: 1}
	f.Add(write(n))
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second node
		if _, err := read(data, &first); err != nil {
			return
		}
		if _, err := read(write(&first), &second); err != nil || first.name != second.name || first.weights != second.weights {
			t.Errorf("what was read does not go round again: %v", err)
		}
	})
}
