package beam

// heap yields the cheapest item first, and of equals the lowest.
type heap []uint64

func (h *heap) push(cost int32, item int) {
	entry := uint64(uint32(cost)^1<<31)<<32 | uint64(item)
	*h = append(*h, entry)
	h.raise(len(*h)-1, entry)
}

func (h heap) raise(i int, entry uint64) {
	for ; i > 0 && h[(i-1)/2] > entry; i = (i - 1) / 2 {
		h[i] = h[(i-1)/2]
	}
	h[i] = entry
}

func (h *heap) pop() (cost int32, item int) {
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
	return int32(uint32(top>>32) ^ 1<<31), int(uint32(top))
}
