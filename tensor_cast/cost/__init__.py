"""The time of one kernel: a small physical model for each family, valid on scalars and NumPy arrays."""

from tensor_cast.cost.attention import AttentionShape, LatentShape
from tensor_cast.cost.device_limits import Cost
from tensor_cast.cost.expert_kernels import ExpertsShape
from tensor_cast.cost.kernel_models import Kernels
from tensor_cast.cost.lookup import Basis
from tensor_cast.cost.stream import RecurrenceShape

__all__ = ["AttentionShape", "Basis", "Cost", "ExpertsShape", "Kernels", "LatentShape", "RecurrenceShape"]
