import pytest
import yaml


@pytest.fixture
def engine_profile(tmp_path):
    """Writes a profile in which every current engine adds only the given times to its kernels."""
    from tensor_cast.engines.timing import Timing

    def write(**timing):
        settings = {"timing": Timing(**timing).model_dump()}
        engines = {"vllm": {"0.14": settings}, "sglang": {"0": settings}, "trtllm": {"1.1": settings}}
        path = tmp_path / f"engine{len(list(tmp_path.iterdir()))}.yaml"
        path.write_text(yaml.safe_dump({"schema_version": 2, "engines": engines}))
        return str(path)

    return write
