package proc

import (
	"context"
	"time"
)

// Resident returns the station's program that lasts from match to match, if it was launched under this key.
func (s *Station) Resident(key string) *Process {
	if s.resident != nil && s.residentKey != key {
		s.Evict()
	}
	return s.resident
}

// LaunchResident starts such a program, in place of any other, on the cores of the station's matches.
func (s *Station) LaunchResident(key string, cmd Command, cores int) (p *Process, err error) {
	s.Evict()
	g := &Group{station: s, ctx: context.Background(), rules: Rules{FairClock: SeesTrees}, cores: s.cores(cores), leastShared: machineShared()}
	if p, err = g.Launch(cmd); err == nil {
		s.resident, s.residentKey = p, key
	}
	return p, err
}

// Evict kills the resident, if there is one.
func (s *Station) Evict() {
	if s.resident != nil {
		s.resident.group.Dismiss(0, s.resident)
		s.resident = nil
	}
}

// Consult is [Process.Ask] for a resident, which has no match to take its context from.
func (p *Process) Consult(ctx context.Context, request []byte, limit time.Duration) (Reply, error) {
	p.group.ctx = ctx
	return p.Ask(request, limit)
}

// Command is what the process was launched with.
func (p *Process) Command() Command { return p.command }
