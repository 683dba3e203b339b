import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session", autouse=True)
def _private_graph_cache(tmp_path_factory):
    """Keep the user's cache out of the tests; parallel workers share one, so a model is traced once."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TCAST_CACHE_DIR", os.environ.get("TCAST_TEST_CACHE_DIR", str(shared / "graphs")))
        patch.delenv("TCAST_DEVICE_PATH", raising=False)
        yield


@pytest.fixture(scope="session")
def reference_data():
    """Public configs and measurements, which are not part of the repository."""
    if not os.environ.get("TCAST_REFERENCE_DATA"):
        pytest.skip("TCAST_REFERENCE_DATA is not set")
    return Path(os.environ["TCAST_REFERENCE_DATA"])
