package beam

// heap yields the cheapest of a layer's nodes first, and of equals the oldest.
type heap []uint64

func (h *heap) push(cost int32, node int) {
	entry := uint64(uint32(cost)^1<<31)<<32 | uint64(node)
	*h = append(*h, entry)
	h.raise(len(*h)-1, entry)
}

func (h heap) raise(i int, entry uint64) {
	for ; i > 0 && h[(i-1)/2] > entry; i = (i - 1) / 2 {
		h[i] = h[(i-1)/2]
	}
	h[i] = entry
}

func (h *heap) pop() (node int) {
	a := *h
	top, last := a[0], a[len(a)-1]
	*h = a[:len(a)-1]
	// The hole sinks all the way, since the last entry nearly always belongs near the bottom.
	hole := 0
	for child := 1; child < len(a)-1; child = 2*hole + 1 {
		if a[child+1] < a[child] {
			child++
		}
		a[hole], hole = a[child], child
	}
	a.raise(hole, last)
	return int(uint32(top))
}
func (h heap) least() int32 { return int32(uint32(h[0]>>32) ^ 1<<31) }
