import os

import pytest

import tensor_cast as tc
from tensor_cast.catalog import Catalog


def test_a_narrow_catalog_reads_only_its_folders_and_only_while_it_is_in_use(tmp_path):
    for folder in ("mine", "mine_too"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "w.yaml").write_text("input_len: 77\noutput_len: 7")
    inside, beside = (str(tmp_path / folder / "w.yaml") for folder in ("mine", "mine_too"))
    with Catalog([tmp_path / "mine"]).in_use():
        assert tc.Scenario.from_fields(model="any", workload=inside).input_len == 77
        for path in (beside, f"{tmp_path}/mine/../mine_too/w.yaml"):
            with pytest.raises(tc.InputError, match="not among the uploaded"):
                tc.Scenario.from_fields(model="any", workload=path)
    assert tc.Scenario.from_fields(model="any", workload=beside).input_len == 77


def test_a_file_is_read_once_until_it_changes(tmp_path):
    path, reads, catalog = tmp_path / "a", [], Catalog()

    def read():
        reads.append(path.read_text())

    path.write_text("1")
    catalog.load("a", [path], read)
    catalog.load("a", [path], read)
    path.write_text("2")
    os.utime(path, ns=(1, 1))
    catalog.load("a", [path], read)
    Catalog().load("a", [path], read)
    assert reads == ["1", "2", "2"]
