"""Prints the commands that start a planned deployment."""
