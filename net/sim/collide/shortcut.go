package collide

import "footfall/assets/bsp"

// Lengths here are in map units.
const (
	// leastBlock is the side of a block, unless that would make over mostBlocks.
	leastBlock, mostBlocks = 64, 1 << 17
	// A sweep is short where its ends are within these of its middle, as those of
	// a stride, of a stair and of a foot's search for the floor are.
	shortAcross, shortUp = 16, 20
	// A block that needs over mostForks keeps the whole tree, and so do all that
	// are left once mostWork forks have been looked at or mostAdded made.
	mostForks, mostWork, mostAdded = 48, 1 << 23, 1 << 18
)

// shortcuts cuts space into blocks, and has for each a copy of one tree without
// the forks whose planes pass clear of it. A short sweep gets the very same answer
// from that, by way of a few forks instead of a few dozen.
type shortcuts struct {
	whole   int32
	corner  vec
	perUnit float64
	// roots is by block, along X first. It is nil where there are no shortcuts.
	roots   []int32
	x, y, z int
}

// root returns the smallest tree that serves a sweep.
func (s *shortcuts) root(from, to vec) int32 {
	way := to.sub(from).scale(0.5)
	at, half := from.add(way).sub(s.corner).scale(s.perUnit), way.abs()
	if half.x <= shortAcross && half.y <= shortAcross && half.z <= shortUp &&
		at.x >= 0 && at.x < float64(s.x) && at.y >= 0 && at.y < float64(s.y) && at.z >= 0 && at.z < float64(s.z) {
		return s.roots[(int(at.z)*s.y+int(at.y))*s.x+int(at.x)]
	}
	return s.whole
}

// addShortcuts appends to t the shortcuts through one of its trees, within bounds.
func (t *tree) addShortcuts(root int32, bounds bsp.Box) shortcuts {
	const largest = 1 << 20
	centre, half := centreAndHalf(bounds)
	if sane := min(half.x, half.y, half.z) >= 0 && max(half.x, half.y, half.z) < largest; !sane {
		return shortcuts{whole: root}
	}
	s, side := shortcuts{whole: root, corner: centre.sub(half)}, float64(leastBlock)
	for ; ; side *= 1.25 {
		s.x, s.y, s.z = int(2*half.x/side)+1, int(2*half.y/side)+1, int(2*half.z/side)+1
		if s.x*s.y*s.z <= mostBlocks {
			break
		}
	}
	s.perUnit, s.roots = 1/side, make([]int32, s.x*s.y*s.z)
	p := pruner{tree: *t, made: map[fork]int32{}, half: vec{side/2 + shortAcross, side/2 + shortAcross, side/2 + shortUp}}
	for i := range s.roots {
		block := vec{float64(i%s.x) + 0.5, float64(i/s.x%s.y) + 0.5, float64(i/s.x/s.y) + 0.5}
		p.centre, p.forks = s.corner.add(block.scale(side)), 0
		s.roots[i] = p.prune(root)
		if p.spent() {
			s.roots[i] = root
		}
	}
	*t = append(make(tree, 0, len(p.tree)), p.tree...)
	return s
}

// pruner copies the part of a tree that matters within a box.
type pruner struct {
	tree
	// made lets neighbouring blocks share what they have in common.
	made         map[fork]int32
	centre, half vec
	forks, work  int
}

func (p *pruner) spent() bool {
	return p.forks > mostForks || p.work > mostWork || len(p.made) > mostAdded
}

// prune returns the root of the copy, which is of no use if p is then spent.
func (p *pruner) prune(node int32) int32 {
	for ; node >= 0 && !p.spent(); p.work++ {
		f := &p.tree[node]
		n := widenFrom(&f.plane.Normal)
		switch d, reach := n.dot(p.centre)-float64(f.plane.Dist), n.reach(p.half)+Skin; {
		case d > reach:
			node = f.children[0]
		case d < -reach:
			node = f.children[1]
		default:
			p.forks++
			return p.keep(fork{f.plane, [2]int32{p.prune(f.children[0]), p.prune(f.children[1])}})
		}
	}
	return node
}

func (p *pruner) keep(f fork) int32 {
	if p.spent() || f.children == [2]int32{cell(0), cell(0)} {
		return cell(0)
	}
	node, ok := p.made[f]
	if !ok {
		node = int32(len(p.tree))
		p.tree, p.made[f] = append(p.tree, f), node
	}
	return node
}
