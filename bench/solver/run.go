package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"time"

	"github.com/sesame/sesame/engine"
	"github.com/sesame/sesame/solver"
)

// run is what one process made of some deals.
type run struct {
	results []result
	cpu     time.Duration // of the whole process, user and system
}

type result struct {
	Verdict   solver.Verdict
	Line      engine.Line
	Positions int
}

// solve feeds the deals to a command, and replays every win that it claims.
func solve(command []string, deals []engine.Deal) (run, error) {
	out, cpu, err := pipe(command, deals)
	if err != nil {
		return run{}, err
	}
	results, err := read(out, deals)
	if err != nil {
		return run{}, fmt.Errorf("%s: %w", command[0], err)
	}
	return run{results, cpu}, nil
}

// pipe feeds the deals to a command, and returns its output and its CPU time.
func pipe(command []string, deals []engine.Deal) ([]byte, time.Duration, error) {
	var in, complaints bytes.Buffer
	for _, d := range deals {
		if err := json.NewEncoder(&in).Encode(d); err != nil {
			return nil, 0, err
		}
	}
	process := exec.Command(command[0], command[1:]...)
	process.Stdin, process.Stderr = &in, &complaints
	out, err := process.Output()
	if err != nil {
		return nil, 0, fmt.Errorf("%s: %w\n%s", command[0], err, &complaints)
	}
	return out, process.ProcessState.UserTime() + process.ProcessState.SystemTime(), nil
}

func read(out []byte, deals []engine.Deal) ([]result, error) {
	lines, results := json.NewDecoder(bytes.NewReader(out)), make([]result, len(deals))
	for i, d := range deals {
		err := lines.Decode(&results[i])
		if err == nil && results[i].Verdict == solver.Winnable {
			err = replay(d, results[i].Line)
		}
		if err != nil {
			return nil, fmt.Errorf("the result for deal %d: %w", i+1, err)
		}
	}
	return results, nil
}

func replay(d engine.Deal, line engine.Line) error {
	p, err := d.Start()
	if err == nil {
		err = p.Play(line)
	}
	if err == nil && !p.Won() {
		err = errors.New("the line does not win")
	}
	return err
}

func (r run) count(v solver.Verdict) (n int) {
	for _, result := range r.results {
		if result.Verdict == v {
			n++
		}
	}
	return n
}
