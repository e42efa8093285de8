package main

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// allowedCores lists the cores that this process may use.
func allowedCores() (cores []int, err error) {
	var set unix.CPUSet
	err = unix.SchedGetaffinity(0, &set)
	for core := 0; len(cores) < set.Count(); core++ {
		if set.IsSet(core) {
			cores = append(cores, core)
		}
	}
	return cores, err
}

// pinSelf moves every thread of this process to the core. Later threads inherit that.
func pinSelf(core int) error {
	runtime.GOMAXPROCS(1)
	var set unix.CPUSet
	set.Set(core)
	threads, err := os.ReadDir("/proc/self/task")
	for _, thread := range threads {
		id, _ := strconv.Atoi(thread.Name())
		err = errors.Join(err, unix.SchedSetaffinity(id, &set))
	}
	return err
}

// process is a freshly started server.
type process struct {
	cmd     *exec.Cmd
	dir     string
	address string
	exited  chan error
}

// freeAddress finds a port for both TCP and UDP, below those that the system hands to the bots.
func freeAddress() (address string, err error) {
	for range 100 {
		address = fmt.Sprint("127.0.0.1:", 20_000+rand.IntN(10_000))
		var stream net.Listener
		var datagrams net.PacketConn
		if stream, err = net.Listen("tcp", address); err != nil {
			continue
		}
		stream.Close()
		if datagrams, err = net.ListenPacket("udp", address); err == nil {
			return address, datagrams.Close()
		}
	}
	return "", err
}

func startServer(s *system, cores []int) (*process, error) {
	address, err := freeAddress()
	if err != nil {
		return nil, err
	}
	p := &process{address: address, exited: make(chan error, 1)}
	if p.dir, err = os.MkdirTemp("", "bench"); err != nil {
		return nil, err
	}
	output, err := os.Create(filepath.Join(p.dir, "output"))
	if err != nil {
		return nil, err
	}
	defer output.Close()

	_, port, _ := net.SplitHostPort(p.address)
	coreList := strings.ReplaceAll(strings.Trim(fmt.Sprint(cores), "[]"), " ", ",")
	p.cmd = exec.Command("taskset", append([]string{"--cpu-list", coreList}, s.arguments(port, p.dir)...)...)
	p.cmd.Env = append(os.Environ(), "NODE_ENV=production")
	if s.sealed {
		p.cmd.Env = append(p.cmd.Env, "MAPWEAVE_TOKENSECRET="+tokenSecret)
	}
	p.cmd.Stdout, p.cmd.Stderr, p.cmd.SysProcAttr = output, output, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if err := p.cmd.Start(); err != nil {
		return nil, errors.Join(err, os.RemoveAll(p.dir))
	}
	go func() { p.exited <- p.cmd.Wait() }()

	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		printed, _ := os.ReadFile(output.Name())
		if len(p.exited) > 0 || time.Now().After(deadline) {
			p.stop()
			return nil, fmt.Errorf("%s did not start: %s", s.title, printed)
		}
		if bytes.Contains(printed, []byte(s.ready)) {
			return p, nil
		}
	}
}

// cpuTime is the user and kernel time of all its threads, from the clock that clock_getcpuclockid(3) names.
func (p *process) cpuTime() (time.Duration, error) {
	const schedulerClock = 2
	var used unix.Timespec
	if err := unix.ClockGettime(int32(^p.cmd.Process.Pid<<3|schedulerClock), &used); err != nil {
		return 0, fmt.Errorf("the server has ended: %w", err)
	}
	return time.Duration(used.Nano()), nil
}

// peakMemory is the most megabytes that it has had resident.
func (p *process) peakMemory() (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	if err != nil {
		return 0, err
	}
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes float64
	_, err = fmt.Sscan(peak, &kibibytes)
	return kibibytes * 1024 / 1e6, err
}

func (p *process) stop() {
	_ = p.cmd.Process.Kill()
	<-p.exited
	os.RemoveAll(p.dir)
}

// machine describes the hardware and the kernel.
func machine() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	_, model, _ := strings.Cut(string(info), "model name\t: ")
	model, _, _ = strings.Cut(model, "\n")
	kernel, _ := os.ReadFile("/proc/sys/kernel/osrelease")
	return fmt.Sprintf("%d cores of %s (%s), Linux %s", runtime.NumCPU(), model, runtime.GOARCH, bytes.TrimSpace(kernel))
}
