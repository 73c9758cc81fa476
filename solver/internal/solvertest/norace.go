//go:build !race

package solvertest

const racing = false
