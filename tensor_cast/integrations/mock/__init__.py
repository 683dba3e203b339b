"""A server that answers as vLLM does, with filler tokens at the simulated times."""
