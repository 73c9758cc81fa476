//go:build !purego

package main

import (
	"golang.org/x/sys/cpu"

	"github.com/sesame/sesame/solver/internal/feature"
)

func init() {
	if cpu.X86.HasAVX2 {
		gather, scatter, merge, collect, deal = gatherAVX2, scatterAVX2, mergeAVX2, collectAVX2, dealAVX2
		combine, spread, descend = combineAVX2, spreadAVX2, descendAVX2
	}
}

func gatherAVX2(dst *lanes, rows *rows, features []feature.Feature)
func scatterAVX2(src *lanes, rows *rows, features []feature.Feature)
func combineAVX2(dst *vector, m *matrix, x *vector)
func spreadAVX2(src *vector, m *matrix, x *vector)
func descendAVX2(weights, average, grad, square *vector, p *pace)
func collectAVX2(dst *row, rows *rows, terms []term)
func dealAVX2(src *row, rows *rows, terms []term)
func mergeAVX2(dst, src *lanes)
