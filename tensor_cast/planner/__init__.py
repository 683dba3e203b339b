"""The search for the best deployment within latency limits."""
