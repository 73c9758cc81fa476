//go:build !purego

package network

import (
	"golang.org/x/sys/cpu"

	"github.com/sesame/sesame/solver/internal/feature"
)

func gather(dst *sum, rows *[feature.Rows]Row, features []feature.Feature) {
	if cpu.X86.HasAVX2 {
		gatherAVX2(dst, rows, features)
	} else {
		gatherGo(dst, rows, features)
	}
}

func finish(h *Head, parts []*sum) int32 {
	if cpu.X86.HasAVX2 {
		return finishAVX2(h, parts)
	}
	return finishGo(h, parts)
}

//go:noescape
func gatherAVX2(dst *sum, rows *[feature.Rows]Row, features []feature.Feature)

//go:noescape
func finishAVX2(h *Head, parts []*sum) int32
