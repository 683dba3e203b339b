"""Builds a model on the meta device and traces it. Torch is imported only when the cache has no trace."""

from tensor_cast.capture.model import TracedModel, load_model, preload, trace_progress

__all__ = ["TracedModel", "load_model", "preload", "trace_progress"]
