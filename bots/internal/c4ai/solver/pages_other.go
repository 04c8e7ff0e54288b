//go:build !linux

package solver

func preferHugePages([][2]entry) {}
