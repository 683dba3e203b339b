"""Which rows of a log are requests for the deployment in question: those of one model that reached a GPU."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from tensor_cast.errors import InputError, UnusedFieldError
from tensor_cast.files.tables import Row

ALL_MODELS = "all"
MODEL_COLUMNS = ("model", "model_name", "model_id")
LEFT_OUT = "tcast/left_out"
"""The cell in which a format's reader says why a row is no such request, in words that follow a colon."""
UNSETTLED = "tcast/unsettled"
"""The cell in which it says why a row cannot be read, which matters only if the row's model is chosen."""
_UNNAMED = "(unnamed)"
_MOST_NAMED = 20


class Selection:
    def __init__(self, source: str, columns: Collection[str], trace_model: str | None) -> None:
        self.source, self.trace_model = source, trace_model
        self.column = next((name for name in MODEL_COLUMNS if name in columns), "")
        self.chosen = None if trace_model == ALL_MODELS else trace_model
        if self.chosen is not None and not self.column:
            raise UnusedFieldError("trace_model", f"{source} has no column named model")
        self.is_needed = bool(self.column) or LEFT_OUT in columns
        self.kept, self.others, self.reasons = Counter[str](), Counter[str](), Counter[str]()

    def leaves_out(self, row: Row) -> bool:
        if row.fault:
            raise InputError(f"{row.place}: {row.fault}")
        if self.chosen is not None and (model := self._model(row)) != self.chosen:
            self.others[model] += 1
            return True
        if UNSETTLED in row.cells:
            raise InputError(f"{row.place}: {row.cells[UNSETTLED]}")
        if reason := row.cells.get(LEFT_OUT):
            self.reasons[reason] += 1
        return bool(reason)

    def keep(self, row: Row) -> None:
        self.kept[self._model(row)] += 1

    def require_the_chosen(self, failed: int) -> None:
        if self.others and not (self.kept or self.reasons or failed):
            raise InputError(
                f"{self.source} has no model {self.chosen!r:.80}; set `trace_model` to {ALL_MODELS} or to "
                f"one of {_listed(name for name, _ in self.others.most_common())}"
            )

    def require_one_model(self) -> None:
        if self.trace_model is None and len(self.kept) > 1:
            raise InputError(
                f"{self.source} has requests for several models: {self._counts()}; set `trace_model` to "
                f"the one that is meant, or to {ALL_MODELS} if one deployment is to serve them all"
            )

    def notes(self) -> Iterator[str]:
        if len(self.kept) > 1:
            yield f"The requests for several models are taken together: {self._counts()}"
        if self.others:
            yield f"Only {self.chosen} is read, which leaves out {_rows(self.others.total())} of other models"
        for reason, count in self.reasons.items():
            yield f"{_rows(count)} {'is' if count == 1 else 'are'} left out: {reason}"

    def _model(self, row: Row) -> str:
        model = row.cells.get(self.column)
        return _UNNAMED if model is None else str(model).strip()

    def _counts(self) -> str:
        return _listed(f"{name} ({count:,})" for name, count in self.kept.most_common())


def _rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"


def _listed(names: Iterable[str]) -> str:
    shown = [f"{name:.200}" for name in names]
    if len(shown) > _MOST_NAMED:
        shown[_MOST_NAMED:] = [f"and {len(shown) - _MOST_NAMED:,} more"]
    return ", ".join(shown)
