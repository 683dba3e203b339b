"""Reads the command that starts an engine, from a line, a script, a manifest or a start-up log."""
