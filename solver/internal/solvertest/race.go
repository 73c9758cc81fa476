//go:build race

package solvertest

const racing = true
