//go:build !linux || !(amd64 || arm64)

package sandbox

import "errors"

var errUnsupported = errors.New("the sandbox needs Linux on amd64 or arm64")

// Sandbox cannot be had on this system.
type Sandbox struct{}

// New always fails on this system.
func New([]string) (*Sandbox, error) { return nil, errUnsupported }

// Wrap always fails on this system.
func (*Sandbox) Wrap(Program) (Program, error) { return Program{}, errUnsupported }

// WrapBuild always fails on this system.
func (*Sandbox) WrapBuild(Program) (Program, error) { return Program{}, errUnsupported }

// Hide has nothing to hide from on this system.
func (*Sandbox) Hide(...string) {}

// Err always reports that there is no sandbox on this system.
func (*Sandbox) Err() error { return errUnsupported }

// Close has nothing to release on this system.
func (*Sandbox) Close() error { return nil }

// WrapServer always fails.
func (s *Sandbox) WrapServer(p Program) (Program, error) { return s.Wrap(p) }
