"""The record of a diffusion pipeline, in words."""

from tensor_cast.report.view import InferenceView, counted, joined
from tensor_cast.results.cost_figures import Costs
from tensor_cast.results.setup_figures import Layout, PictureRequest
from tensor_cast.results.speed_figures import Latency, Throughput
from tensor_cast.results.step_figures import StepFigures


class PipelineView(InferenceView):
    @property
    def performance_keys(self) -> tuple[str, ...]:
        return Latency.e2e_s, StepFigures.denoise_ms, Throughput.outputs_per_hour, Costs.per_output

    def degrees(self, prefix: str = "") -> str:
        named = {"ulysses": Layout.ulysses, "ring": Layout.ring, "cfg": Layout.cfg}
        return (
            " ".join(f"{name}{self.record[key]}" for name, key in named.items() if self.record[key] > 1)
            or "unsplit"
        )

    @property
    def load(self) -> str:
        return f"at a batch of {self.record[PictureRequest.batch_size]:,}"

    @property
    def request(self) -> str:
        record = self.record
        frames, cached = record[PictureRequest.frames], record[PictureRequest.cached_steps]
        return joined(
            f"{record[PictureRequest.height]} × {record[PictureRequest.width]}",
            frames > 1 and f"{frames:,} frames",
            counted(record[PictureRequest.steps], "step") + (f" ({cached} cached)" if cached else ""),
            "with guidance" if record[PictureRequest.cfg] else "no guidance",
            f"{record[PictureRequest.prompt_len]} prompt tokens",
        )

    @property
    def performance(self) -> str:
        rate = self.shown(Throughput.outputs_per_hour)
        return f"{self.shown(Latency.e2e_s)} s a batch and {rate} {self._output}s an hour"

    @property
    def unit_cost(self) -> str:
        return f"{self.shown(Costs.per_output)} per {self._output}"

    @property
    def _output(self) -> str:
        return "clip" if self.record[PictureRequest.frames] > 1 else "image"
