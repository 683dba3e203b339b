"""Writes tables into a page, between the lines `<!-- NAME -->` and `<!-- end -->`."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from tensor_cast.files import write_atomically

ROOT = Path(__file__).parents[1]


def write_table(
    name: str, headings: Sequence[str], rows: Iterable[Sequence[str]], page: str = "benchmarks/RESULTS.md"
) -> None:
    lines = [headings, ["---", *["--:"] * (len(headings) - 1)], *rows]
    table = "".join(f"| {' | '.join(cells)} |\n" for cells in lines)
    print(table)
    place = rf"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)"
    text, found = re.subn(place, lambda _: table + "\n", (ROOT / page).read_text(), count=1, flags=re.DOTALL)
    if not found:
        raise SystemExit(f"{page} has no place for the table {name!r}")
    write_atomically(ROOT / page, text)
