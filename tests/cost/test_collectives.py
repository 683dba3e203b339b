"""Worked by hand, with a launch of 10 µs and a step of 1 µs. 100 GB/s moves 8 MB in 80 µs."""

import pytest

from tensor_cast.cost import Kernels
from tensor_cast.device.registry import load_device
from tensor_cast.errors import InputError

MB = 1e6
NODE = {"group_size": 8, "bandwidth_gb_s": 100}
CLUSTER = {"group_size": 64, "bandwidth_gb_s": 10, "latency_us": 5}


@pytest.mark.parametrize(
    ("op", "size", "expected_us"),
    [
        ("all_reduce", 8 * MB, 10 + 14 + 2 * 7 / 8 * 80),  # ring
        ("all_reduce", 1000, 10 + 6 + 2 * 0.01),  # tree
        ("all_gather", 8 * MB, 10 + 7 + 7 / 8 * 80),
        ("reduce_scatter", 1000, 10 + 3 + 0.01),
        ("alltoall", 8 * MB, 10 + 1 + 7 / 8 * 80),
    ],
)
def test_switch(round_kernels, op, size, expected_us):
    assert round_kernels(node=NODE).collective(op, 8)(size).time_us == pytest.approx(expected_us)


def test_a_pair_in_a_full_mesh_has_one_link_of_seven(round_kernels):
    kernels = round_kernels(node={"group_size": 8, "topology": "full_mesh", "bandwidth_gb_s": 700})
    assert kernels.collective("all_reduce", 2)(8 * MB).time_us == pytest.approx(10 + 2 + 80)
    assert kernels.collective("alltoall", 8)(8 * MB).time_us == pytest.approx(10 + 1 + 10)


def test_a_block_of_a_torus_has_no_wrap_around(round_kernels):
    kernels = round_kernels(pod={"group_size": 64, "topology": "torus_2d", "bandwidth_gb_s": 200})
    assert kernels.collective("all_gather", 4)(80 * MB).time_us == pytest.approx(10 + 3 + 3 / 4 * 800)
    # In an 8 x 8 torus a part travels 2 hops along each axis.
    assert kernels.collective("alltoall", 64)(8 * MB).time_us == pytest.approx(10 + 4 + 4 * 63 / 64 * 40)


def test_across_nodes_each_rank_carries_its_eighth(round_kernels):
    kernels = round_kernels(node=NODE, cluster=CLUSTER)
    # Rings of 8 and of 4. The network moves 2 x 3/4 x 10 MB in 1,500 µs, while the node needs 1,400.
    assert kernels.collective("all_reduce", 32)(80 * MB).time_us == pytest.approx(10 + 14 + 6 * 5 + 1500)
    # Three quarters of an all-to-all leave the node.
    assert kernels.collective("alltoall", 32)(8 * MB).time_us == pytest.approx(10 + 1 + 5 + 600)


def test_the_stride_decides_which_links_are_used(round_kernels):
    kernels = round_kernels(node=NODE, cluster=CLUSTER)
    assert kernels.collective("send_recv", 2, stride=4)(MB).time_us == pytest.approx(10 + 1 + 10)
    assert kernels.collective("send_recv", 2, stride=8)(MB).time_us == pytest.approx(10 + 5 + 100)


def test_one_rank_costs_nothing_and_too_many_are_refused(round_kernels):
    assert round_kernels().collective("all_reduce", 1)(MB).time_us == 0
    with pytest.raises(InputError, match=r"16 .* 8"):
        round_kernels(node=NODE).collective("all_reduce", 16)


def test_pcie_with_stated_figures_and_its_caveat():
    kernels = Kernels(load_device("ATLAS_800_A2_280T_64G_PCIE"), "vllm")
    expected_us = 10 + 6 * 0.2 + 1.5 * 8 * MB / (64e3 * 0.7)
    assert kernels.collective("all_reduce", 4)(8 * MB).time_us == pytest.approx(expected_us)
    assert "wiring" in kernels.notes[0]


@pytest.mark.parametrize(("size_bytes", "staged_bytes"), [(2**20, 2**20), (2**30, 4 * 2**20)])
def test_the_host_slows_only_what_its_buffer_holds(round_kernels, size_bytes, staged_bytes):
    bus = {"group_size": 2, "topology": "pcie", "bandwidth_gb_s": 10, "peer_to_peer": False}
    cost = round_kernels(node=bus).collective("all_reduce", 2)(size_bytes)
    assert cost.time_us == pytest.approx(10 + 2 * 2 + (size_bytes + 3 * staged_bytes) / 10e3)


def test_a_gather_across_nodes_gets_the_bandwidth_that_vidur_measured():
    # 32,640 KiB went from one H100 node to another in 947 µs.
    cost = Kernels(load_device("H100"), "vllm").collective("all_gather", 2, stride=8)(2 * 32640 * 1024)
    assert cost.time_us == pytest.approx(947, rel=0.1)


@pytest.mark.parametrize(("size", "published_us"), [(2**14, 5.31), (2**20, 15.0), (2**28, 1091)])
def test_h100_all_reduce_is_near_aiconfigurators_measurements(size, published_us):
    cost = Kernels(load_device("H100"), "vllm").collective("all_reduce", 8)(size)
    assert cost.time_us == pytest.approx(published_us, rel=0.12)
