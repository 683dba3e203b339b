"""The seeded cases of each consumer. These modules run with tcast, and import no consumer."""

from typing import Any, TypeAlias

Case: TypeAlias = dict[str, Any]
"""What one check needs, as JSON. `name` identifies it in a failure.

`files` maps relative paths to their text, and `environment` holds variables. The checker runs in a new folder
that has those files, with those variables set. Every other key is the checker's own.
"""

SEED = 0
