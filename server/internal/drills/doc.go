// Package drills has only tests, which put the built binary through crashes, restarts, reloads and
// overload. `make drills` runs them.
package drills
