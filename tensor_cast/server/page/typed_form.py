"""Reads the text of a form's controls, as the cells of a sheet are read."""

import re
from typing import Any

from tensor_cast.commands.flag_words import value_of
from tensor_cast.device.registry import find_device
from tensor_cast.errors import InputError
from tensor_cast.files.cells import (
    Notation,
    currency_of,
    is_of_another_currency,
    read_flag,
    read_number,
    read_percentile,
)
from tensor_cast.files.records import Record
from tensor_cast.models.source import find_model
from tensor_cast.server.page.controls import Control, as_typed
from tensor_cast.server.page.screens import Screen, Values
from tensor_cast.spec.fields import DECLARED


class TypedForm:
    def __init__(self, screen: Screen, values: Values) -> None:
        self.screen = screen
        self.texts = {path: text.strip() for path, text in values.items() if text.strip()}
        self.values: Record = {}
        """The value of each control that is filled in and can be read, by its path."""
        self.errors: list[InputError] = []
        """Each has the path of its control as its field."""
        self.notes: dict[str, Record] = {}
        """What a control shows beneath itself, by its path."""
        self._sign = ""
        for path, text in self.texts.items():
            try:
                self.values[path] = self._read(path, text)
            except InputError as error:
                self.errors.append(InputError(str(error), path))

    @property
    def fields(self) -> Record:
        """The values that are not in rows, and are fields of the screen's command."""
        return {path: value for path, value in self.values.items() if path in DECLARED}

    def rows(self, part: str) -> dict[int, Record]:
        """Return the rows that are not blank, by their numbers. A cell that cannot be read is None."""
        rows: dict[int, Record] = {}
        for path in self.texts:
            if found := re.fullmatch(rf"{part}\.(\d{{1,4}})\.(.+)", path):
                rows.setdefault(int(found[1]), {})[found[2]] = self.values.get(path)
        return dict(sorted(rows.items()))

    def drop(self, path: str) -> None:
        """Take a control to be blank."""
        for by_path in (self.texts, self.values, self.notes):
            by_path.pop(path, None)
        self.errors = [error for error in self.errors if error.field != path]

    def _read(self, path: str, text: str) -> Any:
        control = self.screen.control(path)
        if control is None and path.startswith("services."):  # a further column, which the fleet reads
            return text
        if control is None:
            raise InputError(f"this screen has no setting {path!r:.60}")
        if control.kind is dict:
            return value_of(DECLARED[path][0], re.split(r"[,;]\s*|\s+(?=\S+=)", text), None)
        if not control.is_list:
            value = self._read_one(control, path, text)
        elif control.widget == "file":
            value = [text]
        else:
            value = [self._read_one(control, path, each) for each in _items(text)]
        if control.kind in (int, float) and re.search(r"\d[,.]\d{3}\b|\d,\d|[kKMbBT]$", text):
            self.notes[path] = {"text": f"Read as {_in_groups(as_typed(value))}."}
        return value

    def _read_one(self, control: Control, path: str, text: str) -> Any:
        if control.widget == "device":
            try:
                find_device(text)
            except InputError:
                raise InputError(f"no device is called {text!r:.60}; choose one from the list") from None
        elif control.widget == "model":
            find_model(text, self.texts.get("remote_source", "huggingface"))
        elif control.kind is not str:
            self._check_currency(text)
            try:
                return read_flag(text) if control.kind is bool else _number(control, text)
            except ValueError as problem:
                raise InputError(f"{text!r:.60} {problem}") from None
        return text

    def _check_currency(self, text: str) -> None:
        if not (sign := currency_of(text)):
            return
        currency = self.texts.get("currency") or self.texts.get("policy.currency")
        if is_of_another_currency(sign, currency):
            raise InputError(f"this price is in {sign} and the currency is {currency}; convert it")
        if self._sign not in ("", sign):
            raise InputError(f"this price is in {sign} and an earlier one in {self._sign}; convert one")
        self._sign = sign


def _number(control: Control, text: str) -> float:
    """The page writes 260,000 itself, so a comma before three digits marks thousands."""
    notation = Notation("." if "," in text else None, has_multiples=True)
    if control.name == "percentile":
        number = read_percentile(text, notation)
    else:
        number = read_number(text, notation, whole=control.kind is int)
    decimals = r"\d{3}" if control.is_in_thousands else "000"
    if control.kind is float and re.fullmatch(rf"\D*[1-9]\d{{0,2}}\.{decimals}[^\w%]*", text):
        raise ValueError("could have decimals or thousands; write it without the point")
    return int(number) if number.is_integer() else number


def _in_groups(numbers: str) -> str:
    """Narrow spaces part the thousands, since a comma or a point is what may have been misread."""
    return re.sub(r"(?<![\d.])\d{5,}", lambda found: f"{int(found[0]):,}".replace(",", "\u202f"), numbers)


def _items(text: str) -> list[str]:
    """A comma with no space after it parts items only where nothing else does, and not in 2,048."""
    items = [each for each in re.split(r",?\s+|;|,$", text) if each]
    if len(items) == 1 and not re.fullmatch(r"\d{1,3}(,\d{3})+", text):
        return [each for each in text.split(",") if each]
    return items
