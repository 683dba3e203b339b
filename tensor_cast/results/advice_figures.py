"""What `advise` adds to the record of a deployment at the highest rate that it is expected to sustain."""

from tensor_cast.results.figures import Figure, FigureGroup

CURRENT, SINGLE, COMBINATION = "current", "single", "combination"


class AdviceFigures(FigureGroup, prefix="advice"):
    kind: Figure[str] = Figure("Whether the row is the current deployment, a single change or a combination.")
    change: Figure[str] = Figure("The fields that differ from the current deployment's.", label="Change")
    gain: Figure[float] = Figure(
        "How much higher its rate is than the current deployment's, where 0.2 is 20%. It has a range."
    )
    cost_change: Figure[float] = Figure("How much more its devices cost, where 0.2 is 20%.")
    safe_rate: Figure[float] = Figure(
        "The highest rate at which it keeps the limits with the odds of `confidence`.", "Safe rate", "/s"
    )
    current_rate: Figure[float] = Figure("The rate that was given, or that of the traffic's peak.")
    headroom: Figure[float] = Figure("The safe rate divided by the current rate.")
    alters_output: Figure[bool] = Figure("Whether the change alters what the model says.")
    is_best: Figure[bool] = Figure("Whether it is the best of the changes that are allowed.")
    note: Figure[str] = Figure("What the change needs, or what its gain rests on.")
    command: Figure[str] = Figure("The launch line with the change.")
