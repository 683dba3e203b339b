"""The time of a training step, and the settings that it ran with."""

from tensor_cast.results.figures import Figure, FigureGroup


class Training(FigureGroup, prefix="training"):
    step_s: Figure[float] = Figure(
        "The time of one optimiser step, even of a run that does not fit.", label="Step"
    )
    tokens_per_s: Figure[float] = Figure("The tokens that are trained on a second.")
    tokens_per_s_per_device: Figure[float] = Figure(
        "The tokens a second, divided by the number of devices.", label="Per device", unit="tok/s"
    )
    mfu: Figure[float] = Figure(
        "The model's FLOP/s as a share of the datasheet's rate. Masked scores and recomputation do not "
        "count.",
        label="MFU",
    )
    flops_per_token: Figure[float] = Figure("The model's arithmetic for each token.")
    days: Figure[float] = Figure(
        "The time of training on `train_tokens`, without stops for checkpoints or faults.",
        label="Run",
        unit="days",
    )
    forward_s: Figure[float] = Figure("The forward passes of a step, on the busiest device.")
    backward_s: Figure[float] = Figure("The backward passes of a step.")
    recompute_s: Figure[float] = Figure("The forward work that a step does again.")
    communication_s: Figure[float] = Figure("The communication of a step that compute does not hide.")
    bubble_s: Figure[float] = Figure("The time for which the busiest device waits in a pipeline.")
    optimizer_s: Figure[float] = Figure("The optimiser's part of a step, with the step's fixed time.")
    reference_s: Figure[float] = Figure("The forward passes of DPO's reference model.")
    framework: Figure[str] = Figure("The framework.", echoes="framework")
    optimizer: Figure[str] = Figure("The optimiser.", echoes="optimizer")
    optimizer_dtype: Figure[str] = Figure("The format of the optimiser's state.", echoes="optimizer_dtype")
    gradient_dtype: Figure[str] = Figure("The format of the gradients.", echoes="gradient_dtype")
    loss: Figure[str] = Figure("The kind of loss.", echoes="loss")
    attention_kernel: Figure[str] = Figure("The attention kernel.", echoes="attention_kernel")
    lora_targets: Figure[str] = Figure("The projections that have adapters.", echoes="lora_targets")
    precision: Figure[str] = Figure(
        "The format of the layers' products, which is fp16 on a device without bf16."
    )
    settings: Figure[str] = Figure("The framework's settings for this run.")
