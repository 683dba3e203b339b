import numpy as np
import pytest

from tensor_cast.graph.size import Size, Symbols


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("5120*tokens", 51_200),
        ("(tokens + 3)*(tokens - 1)", 117),
        ("2*tokens**2*rows", 1400),
        ("((rows - 1)//2) + 1", 4),
        ("Max(rows, Mod(tokens, 4))*Min(1, tokens)", 7),
    ],
)
def test_a_size_evaluates_and_survives_being_written(text, value):
    size = Size.of(text)
    assert size(Symbols(tokens=10, rows=7)) == value
    assert Size.of(str(size)) == size


def test_sizes_take_arrays():
    assert list(Size.of("3*tokens + tokens//2")(Symbols(tokens=np.array([1, 4])))) == [3, 14]


def test_like_terms_collect():
    assert Size.of("tokens") * 3 + Size.of("tokens") - Size.of("4*tokens") == Size()


def test_text_is_parsed_and_never_run():
    with pytest.raises(ValueError, match="cannot express"):
        Size.of("open('x')")
