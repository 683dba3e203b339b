"""Traces of the PyTorch profiler: their steps and kernels, held against the prediction."""
