from pathlib import Path

import pytest

from tensor_cast.errors import InputError
from tensor_cast.files import load_yaml, parse_yaml, read_text, write_atomically
from tensor_cast.files.records import columns_of, flatten, nest
from tensor_cast.files.text import is_replaceable


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_yaml_is_read_as_people_mean_it(tmp_path, encoding):
    text = "# café\r\na: 1e12\r\nb: 010\r\nc: 1:30\r\nd: 1_000\r\ne: 0.10.2"
    (tmp_path / "x").write_bytes(text.encode(encoding))
    assert load_yaml(tmp_path / "x") == {"a": 1e12, "b": 10, "c": "1:30", "d": 1000, "e": "0.10.2"}


ALIASES = "a0: &a0 [1, 1]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 25))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("memory:\n  size: 1\n  size: 2", "x.yaml, line 3: the key 'size' is repeated"),
        ("[" * 50, "nested more than"),
        (ALIASES, "aliases included"),
        ("a: &a [*a]", "aliases nest"),
        ("a: [1", "x.yaml, line"),
        ("a: 2024-13-01", "put it in quotes"),
        ("a:\n\tb: 1", "line 2: .* not tabs"),
        ("a:\xa01\nb: 2", "no-break spaces"),
    ],
    ids=["repeated", "deep", "aliases", "cycle", "unclosed", "date", "tab", "pasted"],
)
def test_bad_yaml_is_refused_by_name(text, message):
    with pytest.raises(InputError, match=message):
        parse_yaml(text, "x.yaml")


def test_a_missing_or_oversized_file_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="No such file"):
        read_text(tmp_path / "none")
    (tmp_path / "big").write_text("12345")
    with pytest.raises(InputError, match="larger than the limit"):
        read_text(tmp_path / "big", max_bytes=4)


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path):
    def interrupted():
        yield "ne"
        raise KeyboardInterrupt

    (tmp_path / "out").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_atomically(tmp_path / "out", interrupted())
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "old"}


def test_a_write_goes_through_a_link_and_keeps_the_mode(tmp_path):
    (tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to(tmp_path / "real")
    write_atomically(tmp_path / "link", "new")
    assert (tmp_path / "real").read_text() == "new"
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o600


def test_records_nest_and_flatten():
    flat, nested = {"a": 1, "b/c": 2, "b/d/e": None}, {"a": 1, "b": {"c": 2, "d": {"e": None}}}
    assert nest(flat) == nested
    assert flatten(nested) == flat
    assert nest(flat | {"a/name": 3}) == nested | {"a/name": 3}


def test_a_column_of_later_records_stays_beside_its_neighbour():
    assert columns_of([dict.fromkeys("acd"), dict.fromkeys("abc")]) == list("abcd")


def test_a_file_that_another_process_makes_meanwhile_is_still_replaced_whole(tmp_path, monkeypatch):
    target, look = tmp_path / "shared.json", Path.stat

    def look_then_lose_the_race(path, **options):
        try:
            return look(path, **options)
        finally:
            target.write_text("theirs")

    monkeypatch.setattr(Path, "stat", look_then_lose_the_race)
    assert is_replaceable(target)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\nb: {price: 260,000, life: 4}", "line 2: .*'price: 260,000' short; write the number without"),
        ("{price: 2,5}", "'price: 2,5' short"),
        ("{a: {b: [1, 2]}, weights: bf16, fp8}", "'weights: bf16,fp8' short; put the whole value in quotes"),
        ("{headroom:0.1}", "space after its colon"),
        ("[1,000, 2,000]", "1,000 could be one number or several"),
        ("[1,500, 900]", "1,500 could be"),
        ("[0,8, 0,6]", "0,8 could be"),
        ("a: [4,096]", "4,096 could be"),
    ],
)
def test_a_comma_that_cuts_a_value_short_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        parse_yaml(text, "x.yaml")


def test_commas_that_only_part_values_are_read():
    text = "a: [100,200,300]\nb: [1,2,4, 128,256]\nc: {x: 1,y: '2,000', z: }\nd: [10,0,0]\ne: {word}"
    assert list(parse_yaml(text, "x.yaml").values()) == [
        [100, 200, 300],
        [1, 2, 4, 128, 256],
        {"x": 1, "y": "2,000", "z": None},
        [10, 0, 0],
        {"word": None},
    ]


def test_keys_and_names_keep_their_spelling():
    content = parse_yaml("{No: 1.10, 0.10: off, name: on, 7: true}", "x.yaml")
    assert content == {"No": 1.1, "0.10": False, "name": "on", 7: True}
