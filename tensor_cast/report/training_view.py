"""The record of a training run, in words."""

from tensor_cast.report.column_labels import PERCENT
from tensor_cast.report.view import RecordView, counted, joined
from tensor_cast.results.cost_figures import Costs
from tensor_cast.results.memory_figures import MemoryFigures
from tensor_cast.results.setup_figures import Layout
from tensor_cast.results.training_figures import Training


class TrainingView(RecordView):
    @property
    def performance_keys(self) -> tuple[str, ...]:
        speed = (
            Training.step_s,
            Training.tokens_per_s_per_device,
            MemoryFigures.reserved_peak_gib,
            Training.mfu + PERCENT,
        )
        return *speed, Training.days, Costs.total

    def degrees(self, prefix: str = "") -> str:
        named = {
            "tp": Layout.tp,
            "pp": Layout.pp,
            "vpp": Layout.virtual_stages,
            "cp": Layout.cp,
            "ep": Layout.ep,
            "dp": Layout.dp,
        }
        return (
            " ".join(f"{name}{self.record[key]}" for name, key in named.items() if self.record[key] > 1)
            or "unsplit"
        )

    @property
    def layout(self) -> str:
        return self.degrees()

    @property
    def load(self) -> str:
        return f"at a global batch of {self.record[Layout.global_batch]:,}"

    @property
    def request(self) -> str:
        record = self.record
        batch = counted(record[Layout.global_batch], "sequence")
        if record["objective"] == "dpo":
            batch = f"{counted(record[Layout.global_batch], 'pair')} of sequences"
        passes = f"{record[Layout.micro_batches]:,} × {record[Layout.micro_batch]:,}"
        return f"{batch} of {record['seq_len']:,} tokens, in {passes} on each data-parallel rank"

    @property
    def setup(self) -> str:
        record = self.record
        return joined(
            record[Training.framework],
            record["tuning"] == "vendor" and "tuned by its vendor",
            record["compiled"] and "compiled",
            record["method"] != "full"
            and f"{record['method']} on {record[Training.lora_targets]} projections",
            record["layers"] and f"the first {record['layers']} layers",
            record["objective"] == "dpo" and "dpo",
            record[Training.precision],
            f"{record[Training.optimizer]} with {record[Training.optimizer_dtype]} state",
            f"{record[Training.gradient_dtype]} gradients",
            f"{record[Training.attention_kernel]} attention",
            f"a {record[Training.loss]} loss",
            f"sharding {record[Layout.sharding]}",
            f"recompute {record[Layout.recompute]}",
            record["offload_activations"] and "activations offloaded",
            record["offload_optimizer"] and "optimiser offloaded",
            record["framework_profile"] and f"the profile {record['framework_profile']}",
            *self.overrides,
        )

    @property
    def performance(self) -> str:
        return (
            f"a step of {self.shown(Training.step_s)} s, {self.shown(Training.tokens_per_s_per_device)} "
            f"tokens/s a device, {self.record[Training.mfu]:.0%} of the peak FLOP/s (MFU) and "
            f"{self.shown(MemoryFigures.reserved_peak_gib)} GiB reserved on the fullest device"
        )
