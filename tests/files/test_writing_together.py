"""Files that belong together are all replaced, or all left as they were."""

import errno
from pathlib import Path

import pytest

import tensor_cast as tc
from tensor_cast.files.text import write_together


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir() if path.is_file()}


def test_all_are_replaced_and_nothing_else_is_left(tmp_path):
    (tmp_path / "a").write_text("old")
    write_together({tmp_path / "a": "1", tmp_path / "b": "2", tmp_path / "c": b"3"})
    assert contents(tmp_path) == {"a": "1", "b": "2", "c": "3"}


def test_a_disk_that_fills_during_the_second_file_leaves_the_first(tmp_path):
    def until_full():
        yield "half"
        raise OSError(errno.ENOSPC, "No space left on device")

    for name in "ab":
        (tmp_path / name).write_text("old")
    with pytest.raises(tc.InputError, match="b: No space left"):
        write_together({tmp_path / "a": "new", tmp_path / "b": until_full()})
    assert contents(tmp_path) == {"a": "old", "b": "old"}


def test_a_file_that_cannot_be_replaced_brings_the_others_back(tmp_path, monkeypatch):
    def replace(self, target, real=Path.replace):
        if target.name == "c":
            raise OSError(errno.EPERM, "Operation not permitted")
        return real(self, target)

    for name in "ac":
        (tmp_path / name).write_text("old")
    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(tc.InputError, match="c: Operation not permitted"):
        write_together({tmp_path / name: "new" for name in "abc"})
    assert contents(tmp_path) == {"a": "old", "c": "old"}


def test_a_failed_export_to_dynamo_leaves_the_old_profile(tmp_path, monkeypatch):
    def opened(self, mode="r", *more, real=Path.open, **options):
        if mode == "w" and self.parent == tmp_path:
            writes.append(self)
            if len(writes) == 2:
                raise OSError(errno.ENOSPC, "No space left on device")
        return real(self, mode, *more, **options)

    tc.export("Qwen/Qwen3-8B", to="dynamo", output=tmp_path, device="H100")
    old, writes = contents(tmp_path), []
    monkeypatch.setattr(Path, "open", opened)
    with pytest.raises(tc.InputError, match="No space left"):
        tc.export("Qwen/Qwen3-8B", to="dynamo", output=tmp_path, device="H200")
    assert contents(tmp_path) == old
