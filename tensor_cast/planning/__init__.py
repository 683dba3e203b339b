"""Many scenarios at once: sweeps, the search for the best deployment, and how to launch it."""

from tensor_cast.planning.plans import plan
from tensor_cast.planning.sweeps import sweep

__all__ = ["plan", "sweep"]
