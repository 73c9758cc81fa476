package main

import "runtime/debug"

// version is set for a release with -ldflags "-X main.version=…".
var version string

// buildVersion returns the release, or else what the Go tool noted of the source.
func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
