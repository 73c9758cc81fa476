package main

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// process is a server under measurement.
type process struct {
	cmd     *exec.Cmd
	url     string
	private string // where its pprof is

	collections *collections
}

func freeAddress() (string, error) {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return l.Addr().String(), l.Close()
}

// start runs a server and waits until its /readyz answers.
func (p *process) start(ctx context.Context, program string, args ...string) error {
	p.cmd = exec.Command(program, args...)
	p.collections = &collections{}
	p.cmd.Stderr = p.collections
	p.cmd.Env = append(os.Environ(), "GOGC=200", "GODEBUG=gctrace=1") // Sesame's own GOGC, for the peers too
	if err := p.cmd.Start(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for {
		if _, err := fetch(ctx, p.url+"/readyz"); err == nil || ctx.Err() != nil {
			return err
		}
		time.Sleep(2 * time.Millisecond)
	}
}

func (p *process) stop() {
	if p.cmd != nil && p.cmd.Process != nil {
		_ = p.cmd.Process.Signal(syscall.SIGTERM)
		_ = p.cmd.Wait()
		p.cmd = nil
	}
}

func fetch(ctx context.Context, url string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, errors.New(response.Status)
	}
	return io.ReadAll(response.Body)
}

// cpuOf returns the user and system time of processes, in microseconds. One that has gone counts nothing.
func cpuOf(pids ...int) (total float64) {
	for _, pid := range pids {
		// This is the number that clock_getcpuclockid gives. /proc counts only in steps of 10 ms.
		clock := int32(^pid<<3 | 2)
		var used unix.Timespec
		_ = unix.ClockGettime(clock, &used)
		total += float64(used.Nano()) / 1000
	}
	return total
}

// Fields of the first line of /proc/stat.
const (
	idleField   = 4
	stolenField = 8 // a virtual machine's cores waited for its host; latencies mean little while that grows
)

// machineTime returns how long all the cores together have been in a state.
func machineTime(field int) time.Duration {
	stat, _ := os.ReadFile("/proc/stat")
	if fields := strings.Fields(string(stat)); len(fields) > field {
		ticks, _ := strconv.Atoi(fields[field])
		return time.Duration(ticks) * 10 * time.Millisecond
	}
	return 0
}

// percentOfMachine returns what share of all the cores a growth of machineTime was, over a time.
func percentOfMachine(grown, over time.Duration) float64 {
	return 100 * grown.Seconds() / over.Seconds() / float64(runtime.NumCPU())
}

func (p *process) cpu() float64 { return cpuOf(p.cmd.Process.Pid) }

// collect has the server collect its garbage, and returns its heap profile.
func (p *process) collect(ctx context.Context) ([]byte, error) {
	return fetch(ctx, p.private+"/debug/pprof/heap?gc=1&debug=1")
}

var inUse = regexp.MustCompile(`(?m)^# (?:HeapAlloc|Stack) = (\d+)`)

// memory returns the live heap and the stacks, in KiB. It collects thrice, to empty pools and shrink stacks.
func (p *process) memory(ctx context.Context) (kib float64, err error) {
	var profile []byte
	for range 3 {
		profile, err = p.collect(ctx)
		if err != nil {
			return 0, err
		}
	}
	for _, match := range inUse.FindAllSubmatch(profile, -1) {
		n, _ := strconv.ParseFloat(string(match[1]), 64)
		kib += n / 1024
	}
	return kib, nil
}
