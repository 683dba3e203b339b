"""Gives what tcast prints to the tools that it is printed for. `make conformance` runs it."""
