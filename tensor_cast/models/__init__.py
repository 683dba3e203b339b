"""From an id or a path to a config and its quantisation, without importing torch."""

from tensor_cast.models.source import check_model_id

__all__ = ["check_model_id"]
