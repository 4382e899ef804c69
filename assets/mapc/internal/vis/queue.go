package vis

// queue is a binary heap of doors, nearest first, so that a window has mostly
// stopped growing by the time it is looked through. container/heap would
// allocate for every push.
type queue []waiting

type waiting struct {
	door     int
	distance float64
}

func (q *queue) push(door int, distance float64) {
	heap := append(*q, waiting{door, distance})
	for i := len(heap) - 1; i > 0 && heap[i].distance < heap[(i-1)/2].distance; i = (i - 1) / 2 {
		heap[i], heap[(i-1)/2] = heap[(i-1)/2], heap[i]
	}
	*q = heap
}

func (q *queue) pop() int {
	heap := *q
	nearest, last := heap[0].door, len(heap)-1
	heap[0], heap = heap[last], heap[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && heap[child+1].distance < heap[child].distance {
			child++
		}
		if heap[i].distance <= heap[child].distance {
			break
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
	*q = heap
	return nearest
}
