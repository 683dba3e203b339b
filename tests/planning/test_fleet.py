"""Most of these give each replica a made-up capacity, so that the answer can be worked out another way."""

import itertools
import json
import math
import random
import re
import shutil
import subprocess
from copy import deepcopy

import openpyxl
import pytest
import yaml

import tensor_cast as tc
from tensor_cast.fleets import fleet_plan as planning
from tensor_cast.fleets.fleet_reading import read_forecast
from tensor_cast.planner.replica_search import RatedReplica, footprint

HEADING = "FF1F3A5F"
"""The colour of a table's first row."""
LLAMA = "meta-llama/Llama-3.1-8B"
SERVICE = {"name": "Chat", "model": LLAMA, "input_len": 900, "output_len": 100, "peak_rate": 100}
WORKED = {
    "services": [
        SERVICE | {"curve": "day", "growth": 0.5, "api_input_price": 1, "api_output_price": 4},
        SERVICE | {"name": "=Search", "peak_rate": 6, "api_input_price": 1, "api_output_price": 4},
    ],
    "curves": {"day": [1] * 6 + [0.25] * 18},
    "hardware": [
        {"device": "H100", "rent_per_hour": 4, "reserve_per_hour": 3, "buy_price": 262_800, "life_years": 3}
        | {"upkeep_per_year": 8760, "buy_stock": 2},
    ],
    "policy": {"quarters": 2, "spare_hosts": 1, "electricity_price": 0, "pue": 1.5, "currency": "EUR"},
}
CAPACITIES = {("Chat", "H100"): [(2, 10)], ("=Search", "H100"): [(1, 2)]}


@pytest.fixture
def planned(monkeypatch):
    """`capacities` has, by service and device, the devices and the rate of each kind of replica."""

    def plan(source, capacities=CAPACITIES):
        def options_of(service, offer, _):
            record = {
                "requests/mean_prompt_tokens": 900,
                "requests/mean_cached_tokens": 0,
                "power/mean_kw": 1,
                "throughput/output_tokens_per_s": 1,
            }
            record |= {"requests/mean_output_tokens": 100, "precision/weights": "bf16", "power/ceiling_kw": 2}
            record |= {f"layout/{name}": 1 for name in ("tp", "pp", "attention_dp", "ep")}
            return [
                RatedReplica(
                    service.scenario, size, record | {"request_rate": rate, "throughput/requests_per_s": rate}
                )
                for size, rate in capacities[service.name, offer.device]
            ]

        passed = {"limits/met": True, "fleet/host_down_met": True, "basis/not_validated": None, "message": ""}
        with monkeypatch.context() as patch:
            patch.setattr(planning, "options_of", options_of)
            patch.setattr(planning, "order_warnings", lambda _: [])
            patch.setattr(
                planning, "capacity_range", lambda option, _: (option.capacity / 2, option.capacity * 2)
            )
            patch.setattr(
                planning, "at_its_peak", lambda each, counts: counts | passed | {"device": each.offer.device}
            )
            return tc.fleet(source)

    return plan


def changed(source, part, **values):
    source = deepcopy(source)
    (source[part] if part == "policy" else source[part][0]).update(values)
    return source


def test_a_fleet_worked_by_hand(planned):
    """Search holds 3 devices. Chat holds 20 by day and 6 by night, and a quarter later 30 and 8.

    With a spare, that is 4 and 3 hosts, then 6 and 3. An hour of a host costs 11 to own, 24 to reserve and
    32 to rent. Only two can be bought, so the third is reserved, and the others are rented by day.
    """
    plan = planned(WORKED)
    keys = ("devices", "all_hosts", "owned_hosts", "reserved_hosts", "rented_hosts")
    assert [[row[f"fleet/{key}"] for key in keys] for row in plan[:2]] == [[20, 4, 2, 1, 1], [30, 6, 2, 1, 3]]
    assert [(row["fleet/service"], row["fleet/period"]) for row in plan[1:3]] == [
        ("Chat", "Q2"),
        ("=Search", "Q1"),
    ]
    assert plan[0]["fleet/hosts"] + plan[2]["fleet/hosts"] == pytest.approx(4)
    cost = 2190 * ((2 * 11 + 24 + 32 / 4) + (2 * 11 + 24 + 3 * 32 / 4))
    assert plan.totals["cost"] == pytest.approx(cost) == sum(row["fleet/cost"] for row in plan)
    millions = (250 * (6 + 18 / 4) / 24 + 2 * 6) * 2190 * 3600 / 1e6
    assert plan.totals["per_million"] == pytest.approx(cost / (1000 * millions))
    assert plan.totals["api"] == pytest.approx(millions * (900 * 1 + 100 * 4))
    assert plan.totals["all_rent"] == pytest.approx(2190 * 32 * (3.25 + 3.75))
    assert (plan.totals["all_buy"], plan.totals["peak_kw"]) == pytest.approx((2190 * 11 * 10, 6 * 10.2 * 1.5))
    # At half the capacity the last peak takes 66 devices, and at twice 18.
    assert (plan.totals["low_hosts"], plan.totals["high_hosts"]) == pytest.approx((3 + 1, 9 + 1))


def test_the_high_cost_rents_what_cannot_be_bought_and_cash_is_shown(planned):
    """Three hosts are owned at 11 an hour. At half the capacity five are needed, and two are rented at 32."""
    hardware = [WORKED["hardware"][0] | {"buy_stock": 3, "reserve_per_hour": None}]
    policy = {"quarters": 2, "electricity_price": 0}
    totals = planned({"services": [SERVICE], "hardware": hardware, "policy": policy}).totals
    assert [totals[f"{end}cost"] / 4380 for end in ("low_", "", "high_")] == pytest.approx([22, 33, 33 + 64])
    assert (totals["capex"], totals["residual_value"]) == pytest.approx((3 * 262_800, 3 * 262_800 * 2.5 / 3))


def test_the_base_is_owned_on_one_device_and_the_peak_rented_on_another(planned):
    """A host serves 40 a second. Two are needed all day, and eight more for two hours."""
    hardware = [
        {"device": "H100", "buy_price": 87_600, "life_years": 1},
        {"device": "H200", "rent_per_hour": 3},
    ]
    source = {
        "services": [SERVICE | {"peak_rate": 400, "curve": "day"}],
        "curves": {"day": [5] * 2 + [1] * 22},
    }
    source |= {"hardware": hardware, "policy": {"quarters": 1, "electricity_price": 0}}
    plan = planned(source, {("Chat", "H100"): [(1, 5)], ("Chat", "H200"): [(1, 5)]})
    assert [(row["fleet/owned_hosts"], row["fleet/rented_hosts"]) for row in plan] == [(2, 0), (0, 8)]
    assert plan.totals["cost"] == pytest.approx(2190 * (2 * 10 + 8 * 24 * 2 / 24))
    assert plan.totals["per_million"] == pytest.approx(plan.totals["cost"] / ((80 + 320 / 12) * 2190 * 3.6))


def test_an_api_is_priced_on_what_can_be_reused(planned):
    source = changed(WORKED, "services", prefix_len=600, api_cached_price=0.1, curve=None, growth=0)
    assert planned(source)[0]["fleet/api_cost"] == pytest.approx(100 * 2190 * 3600 / 1e6 * (300 + 60 + 400))


def test_start_up_time_brings_a_rise_forward(planned):
    # The hour before the day needs 25 + 75 / 2 requests a second, with Search 17 devices: a host more.
    plain, early = (planned(changed(WORKED, "policy", quarters=1, startup_minutes=m)) for m in (0, 30))
    assert early.totals["cost"] - plain.totals["cost"] == pytest.approx(2190 / 24 * 32)


FLAT = {
    "services": [SERVICE | {"peak_rate": 10}],
    "hardware": [{"device": "H100", "rent_per_hour": 4, "buy_price": 262_800, "life_years": 3}],
    "policy": {"quarters": 4, "electricity_price": 0, "currency": "EUR"},
}
"""It needs two devices around the clock. An hour of a host costs 10 to own and 32 to rent."""


def test_cash_present_value_and_payback_by_hand(planned):
    """The host is rated at 10.2 kW, and is worth two thirds of its price after a year."""
    costs = {"staff_per_year": 40_000, "space_per_kw_month": 100, "network_per_host_month": 80}
    plan = planned(changed(FLAT, "policy", discount_rate=0.1, **costs))
    housing = 3 * (1020 + 80)
    npv = 262_800 + sum((10_000 + housing) / 1.1 ** (q / 4) for q in range(4)) - 175_200 / 1.1
    totals = [plan.totals[key] for key in ("cash", "npv", "cost", "payback_months")]
    payback_months = 3 * 262_800 / (32 * 2190 - housing)
    assert totals == pytest.approx([262_800 + 4 * 13_300, npv, 87_600 + 4 * 13_300, payback_months])


def test_what_reservations_save_does_not_pay_back_a_purchase(planned):
    """Of five hosts one is bought, and it saves the rent of one."""
    source = changed(changed(FLAT, "services", peak_rate=200), "hardware", buy_stock=1, reserve_per_hour=2)
    plan = planned(source)
    assert (plan[0]["fleet/owned_hosts"], plan[0]["fleet/reserved_hosts"]) == (1, 4)
    assert plan.totals["payback_months"] == pytest.approx(262_800 / (32 * 730))


def test_a_later_purchase_is_dated_and_pays_back_from_then(planned):
    """Two devices are rented at 8 an hour. A quarter later four would cost 16, and then eight 32."""
    source = changed(changed(FLAT, "services", growth=1), "policy", quarters=3)
    assert "Renting single devices beside owned or reserved hosts would cost 4,380" in planned(source).message
    plan = planned(changed(source, "hardware", rent_by="device"))
    assert plan.message.startswith("Buy 1 H100 host no earlier than Q2 and rent up to 2 H100 devices")
    assert plan.totals["payback_months"] == pytest.approx(3 + (262_800 - 16 * 2190) / (32 * 730))


def test_the_advice_names_what_a_reservation_commits_after_the_plan(planned):
    """Two of its three years are left, at 16 an hour."""
    hardware = [{"device": "H100", "rent_per_hour": 4, "reserve_per_hour": 2, "reserve_term_months": 36}]
    assert f"a further {2 * 8760 * 16:,} EUR after" in planned(FLAT | {"hardware": hardware}).message


def test_the_first_sentence_has_the_plan_the_runner_up_and_the_difference(planned):
    source = changed(FLAT, "services", peak_rate=40)
    source["hardware"].append({"device": "H200", "rent_per_hour": 3})
    plan = planned(source, {("Chat", "H100"): [(2, 10)], ("Chat", "H200"): [(2, 10)]})
    assert plan.message.startswith(
        "Buy 1 H100 host, for 87,600 EUR over 4 quarters; that is 122,640 EUR less than the runner-up, "
        "which is to rent up to 1 H200 host. It takes 262,800 EUR in cash"
    )
    assert not any("Utilisation" in warning for warning in plan.warnings)


def test_dear_capital_turns_a_purchase_into_a_reservation(planned):
    """At 20% a year the host's capital costs about 14 an hour, and a reservation 12."""
    source = changed(FLAT, "hardware", reserve_per_hour=1.5)
    rows = [planned(changed(source, "policy", discount_rate=rate))[0] for rate in (0, 0.2)]
    assert [(row["fleet/owned_hosts"], row["fleet/reserved_hosts"]) for row in rows] == [(1, 0), (0, 1)]


def test_single_devices_are_advised_until_a_host_is_cheaper_and_then_planned(planned):
    """Two devices cost 8 an hour, against the 10 of an owned host. Any more demand takes four."""
    plan = planned(changed(FLAT, "services", peak_rate=5))
    assert plan.message.startswith("If you can rent single devices, rent up to 2 H100 devices, for 70,080")
    assert "17,520 EUR (20%) less than the plan, and stays cheaper until demand is about 2 " in plan.message
    assert "Utilisation is only 13%" in plan.warnings[0]
    assert planned(changed(FLAT, "hardware", rent_by="device")).totals["cost"] == pytest.approx(8 * 8760)


def test_an_api_is_advised_until_a_host_is_cheaper_and_used_where_it_is_allowed(planned):
    """A request costs 0.0001, so 10 a second cost 3.6 an hour. The host's 10 an hour buy 2.8 times that."""
    source = changed(FLAT, "services", api_input_price=0.1, api_output_price=0.1)
    barred = planned(source)
    assert barred.message.startswith("If an outside provider is acceptable, use an API for Chat, for 31,536")
    assert "until demand is about 2.8 times the forecast. Set allow_api" in barred.message
    assert barred.totals["cost"] == pytest.approx(87_600)
    allowed = planned(changed(source, "services", allow_api="yes"))
    assert allowed.message.startswith("Use an API for Chat, for 31,536 EUR")
    assert [row["fleet/on_api"] for row in allowed] == [True] * 4
    assert (allowed.totals["cash"], allowed.totals["capex"]) == pytest.approx((31_536, 0))
    assert (
        allowed.to_xlsx()
        and not planned(changed(source, "services", allow_api=True, peak_rate=30))[0]["fleet/on_api"]
    )


def test_a_reservation_ends_with_its_term(planned):
    """Demand halves each quarter, from four hosts. A host costs 16 an hour reserved, and 32 rented."""
    source = changed(FLAT, "services", peak_rate=160, growth=-0.5)
    source["hardware"] = [{"device": "H100", "rent_per_hour": 4, "reserve_per_hour": 2}]
    plan = planned(changed(source, "hardware", reserve_term_months=3))
    assert [row["fleet/reserved_hosts"] for row in plan] == [4, 2, 1, 1]
    assert planned(changed(source, "hardware", reserve_term_months=15)).totals["commitment"] > 0
    assert planned(source).totals["cost"] == pytest.approx(2190 * (4 * 16 + (3 + 1) * 32))


def test_the_summary_prices_each_other_device_and_half_and_double_the_demand(planned, tmp_path):
    """The owned host stays paid for at half the demand, and a second is needed at double."""
    source = changed(FLAT, "services", peak_rate=40)
    source["hardware"] = [source["hardware"][0] | {"buy_stock": 1}, {"device": "H200", "rent_per_hour": 3}]
    plan = planned(source, {("Chat", "H100"): [(2, 10)], ("Chat", "H200"): [(2, 10)]})
    (tmp_path / "plan.xlsx").write_bytes(plan.to_xlsx())
    figures = figures_of(tmp_path / "plan.xlsx")
    assert figures["Other options (EUR)", "Only H200", 2] == pytest.approx(24 * 8760)
    table = "If demand differs, with the plan's commitments"
    by_demand = [figures[table, "Net present value (EUR)", column] for column in (2, 3, 4)]
    assert by_demand == pytest.approx([87_600, 87_600, 87_600 + 32 * 8760])


def brute_force(source, capacities):
    policy, curve, quarters = source["policy"], source["curves"]["day"], range(source["policy"]["quarters"])
    choices = [
        [
            (offer["device"], *each)
            for offer in source["hardware"]
            for each in capacities[s["name"], offer["device"]]
        ]
        for s in source["services"]
    ]

    def cost_on(offer, mix):
        def hosts(q, level):
            wanted = (
                size
                * math.ceil(s["peak_rate"] * (1 + s["growth"]) ** q * (level if s["curve"] else 1) / rate)
                for s, (device, size, rate) in zip(source["services"], mix, strict=True)
                if device == offer["device"]
            )
            return math.ceil(sum(wanted) / 8)

        needs = [[hosts(q, level) for level in curve] for q in quarters]
        spares = [
            max(policy["spare_hosts"], math.ceil(policy["spare_share"] * max(each))) * any(each)
            for each in needs
        ]
        most = max(max(each) + spare for each, spare in zip(needs, spares, strict=True))
        own, rent = offer["buy_price"] / 8760, 8 * offer["rent_per_hour"]
        return min(
            sum(
                min(kept, offer["buy_stock"]) * min(own, 8 * offer["reserve_per_hour"])
                + max(0, kept - offer["buy_stock"]) * 8 * offer["reserve_per_hour"]
                + rent * sum(max(0, need + spare - kept) for need in each) / 24
                for kept, each, spare in zip(path, needs, spares, strict=True)
            )
            for path in itertools.combinations_with_replacement(range(most + 1), len(quarters))
        )

    return 2190 * min(
        sum(cost_on(offer, mix) for offer in source["hardware"]) for mix in itertools.product(*choices)
    )


@pytest.mark.parametrize("seed", range(12))
def test_small_fleets_are_as_cheap_as_brute_force_finds(planned, seed):
    draw = random.Random(seed)
    source = {
        "services": [
            SERVICE
            | {"name": name, "peak_rate": draw.uniform(5, 40), "growth": draw.choice([-0.4, 0, 0.3])}
            | {"curve": draw.choice(["day", None])}
            for name in "abc"
        ],
        "curves": {"day": [1, *(draw.uniform(0.05, 1) for _ in range(23))]},
        "hardware": [
            {"device": device, "rent_per_hour": draw.uniform(2, 4), "reserve_per_hour": draw.uniform(1.5, 3)}
            | {"buy_price": draw.uniform(6e4, 2e5), "life_years": 1, "buy_stock": draw.choice([1, 99])}
            for device in ("H100", "H200")
        ],
        "policy": {
            "quarters": 3,
            "spare_hosts": draw.randrange(2),
            "spare_share": draw.choice([0, 0.3]),
            "electricity_price": 0,
        },
    }
    capacities = {
        (name, device): [(size, size * draw.uniform(2, 4)) for size in draw.sample([1, 2, 4, 8, 16], 2)]
        for name in "abc"
        for device in ("H100", "H200")
    }
    plan, least = planned(source, capacities), brute_force(source, capacities)
    if {row["fleet/share"] for row in plan} == {1}:
        assert plan.totals["cost"] == pytest.approx(least)
    else:  # which brute force does not try
        assert plan.totals["cost"] < least


def test_a_service_is_split_where_the_stock_runs_out_and_a_limit_that_binds_is_named(planned):
    hardware = [{"device": name, "rent_per_hour": 2, "rent_stock": 3} for name in ("H100", "H200")]
    source = {"services": [SERVICE], "hardware": hardware, "policy": {"quarters": 1}}
    capacities = {("Chat", "H100"): [(1, 2)], ("Chat", "H200"): [(1, 3)]}
    plan = planned(source, capacities)
    assert {row["device"]: row["fleet/all_hosts"] for row in plan} == {
        "H100": 2,
        "H200": 3,
    }  # 72 a second on H200, and 28 of 32 on H100
    assert sum(row["fleet/peak_rate"] for row in plan) == pytest.approx(100)
    capped = planned(changed(source, "policy", power_cap_kw=50), capacities)
    assert not capped and "power cap binds: the fleet needs 51.0 kW" in capped.message
    assert "stock binds" in planned(changed(source, "services", peak_rate=130), capacities).message


@pytest.mark.parametrize(
    ("devices", "host", "taken"), [(1, 8, 1), (3, 8, 4), (8, 8, 8), (12, 8, 16), (4, 6, 6)]
)
def test_replicas_take_sizes_that_pack(devices, host, taken):
    assert footprint(devices, host) == taken


def cells_of(path):
    book = openpyxl.load_workbook(path, data_only=True)
    sheets = (book[name] for name in ("Summary", "Workings", "Hours"))
    return {
        (s.title, c.coordinate): c.value
        for s in sheets
        for row in s
        for c in row
        if c.value not in (None, "")
    }


def figures_of(path):
    """The summary's figures by table, label and column, but for the options that only a search finds."""
    figures, table = {}, None
    for label, *cells in openpyxl.load_workbook(path, data_only=True)["Summary"].iter_rows():
        table = label.value if label.fill.fgColor.rgb == HEADING else table
        if not str(label.value).startswith(("If single", "With an API")):
            figures |= {(table, label.value, c.column): c.value for c in cells if c.value not in (None, "")}
    return figures


needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")


def convert(folder, kind, names):
    profile = f"-env:UserInstallation={folder.as_uri()}/profile"
    command = ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", "done"]
    subprocess.run([*command, *(f"{name}.xlsx" for name in names)], cwd=folder, check=True)


@needs_libreoffice
def test_the_summary_prints_on_two_pages_and_the_workings_on_none(planned, tmp_path):
    (tmp_path / "plan.xlsx").write_bytes(planned(changed(WORKED, "policy", quarters=8)).to_xlsx())
    book = openpyxl.load_workbook(tmp_path / "plan.xlsx")
    assert {sheet.title for sheet in book if sheet.sheet_state == "hidden"} >= {"Workings", "Hours"}
    [page_break] = book["Summary"].row_breaks.brk
    assert book["Summary"].cell(page_break.id + 1, 1).fill.fgColor.rgb == HEADING
    for sheet in book.worksheets[1:]:
        sheet.sheet_state = "hidden"
    book.save(tmp_path / "summary.xlsx")
    convert(tmp_path, "pdf", ["summary"])
    assert len(re.findall(rb"/Type\s*/Page\b", (tmp_path / "done/summary.pdf").read_bytes())) == 2


@needs_libreoffice
def test_libreoffice_gets_the_librarys_figures_also_after_the_inputs_change(planned, tmp_path):
    edits = {
        "same": {},
        "more": {
            "Services!L5": 170,
            "Services!N5": -0.3,
            "Hardware!D5": 3.3,
            "Policy!B8": 2,
            "Curves!B20": 0.8,
            "Hardware!M5": 3,
            "Policy!B16": 0.1,
            "Policy!B17": 90_000,
            "Policy!B18": 150,
        },
        "other": {
            "Hardware!F5": None,
            "Services!O6": None,
            "Services!Q6": None,
            "Policy!B9": 0.5,
            "Policy!B15": 45,
        },
    }
    slips = {
        "Policy!B8": "N+2",
        "Policy!B14": None,
        "Hardware!K5": 1.5,
        "Hardware!D5": 0,
        "Services!A5": "Search",
    }
    slips |= {"Curves!A6": 7}
    every = edits | {place[:6] + place[-2:]: {place: value} for place, value in slips.items()}
    (tmp_path / "plan.xlsx").write_bytes(planned(WORKED).to_xlsx())
    for name, cells in every.items():
        book = openpyxl.load_workbook(tmp_path / "plan.xlsx")  # which drops the saved values
        for place, value in cells.items():
            book[place.partition("!")[0]][place.partition("!")[2]] = value
        book.save(tmp_path / f"{name}.xlsx")
    convert(tmp_path, "xlsx", every)
    costs = set()
    for name in edits:
        plan = planned(tmp_path / f"done/{name}.xlsx")
        (tmp_path / "again.xlsx").write_bytes(plan.to_xlsx())
        by_formulas, afresh = (figures_of(tmp_path / f"{each}.xlsx") for each in (f"done/{name}", "again"))
        assert len(afresh) > 50 and {key: by_formulas[key] for key in afresh} == pytest.approx(afresh)
        advice = cells_of(tmp_path / f"done/{name}.xlsx")["Summary", "A2"]
        assert advice == plan.message if name == "same" else advice.startswith("The inputs have changed")
        costs.add(plan.totals["cost"])
    assert cells_of(tmp_path / "done/same.xlsx") == pytest.approx(cells_of(tmp_path / "plan.xlsx"))
    assert len(costs) == 3
    for place in slips:
        cells = cells_of(tmp_path / f"done/{place[:6] + place[-2:]}.xlsx")
        shown = [value for (sheet, _), value in cells.items() if sheet == "Summary"]
        assert all(isinstance(value, str) and not value.startswith("#") for value in shown)
        assert any(value.startswith(place.replace("!", ", cell ")) for value in shown)


def test_the_workbook_has_formulas_charts_and_a_name_that_stays_text(planned, tmp_path):
    (tmp_path / "plan.xlsx").write_bytes(planned(WORKED).to_xlsx())
    book = openpyxl.load_workbook(tmp_path / "plan.xlsx")
    assert book.sheetnames[0] == "Summary" and len(book["Summary"]._charts) == 2
    assert not [
        cell for row in book["Summary"] for cell in row if cell.data_type == "n" and cell.value is not None
    ]
    assert {
        c.data_type for sheet in book for row in sheet for c in row if str(c.value).startswith("=Search")
    } == {"s"}


@pytest.fixture
def template(tmp_path, tcast):
    tcast("fleet", "--template", tmp_path / "fleet.xlsx")
    return tmp_path / "fleet.xlsx"


def test_both_templates_say_the_same_and_never_replace_a_file(template, tcast):
    tcast("fleet", "--template", template.with_suffix(".yaml"))
    assert read_forecast(template) == read_forecast(template.with_suffix(".yaml"))
    assert "is there already" in tcast("fleet", "--template", template, status=2).err
    assert (
        "would lose them" in tcast("fleet", template.with_suffix(".yaml"), "--output", template, status=2).err
    )


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        ("Services!L6", "lots", "sheet Services, cell L6: 'lots' is not a number"),
        ("Services!N5", 15, "cell N5: growth must be at least -0.9 and at most 1, not 15; 15% is written"),
        ("Services!M5", "Weekend", "cell M5: there is no curve 'Weekend'"),
        ("Services!G5", "fp7", "cell G5: weights must be one of"),
        ("Services!A6", "Support chat", "cell A6: 'Support chat' is also in an earlier row"),
        ("Services!L4", "Peak (requests a minute)", "cell L5: 'Peak .requests a minute.' is not a column"),
        ("Hardware!A5", "H1000", "sheet Hardware, cell A5"),
        ("Hardware!G5", None, "cell G5: a host that is bought needs its life"),
        ("Curves!B9", None, "sheet Curves, cell B9: the cell is blank"),
        ("Policy!B13", 0.4, "sheet Policy, cell B13: pue must be at least 1"),
        ("Policy!B4", "2027 budget", "columns headed Setting and Value"),
        ("Hardware!D5", "€3", "a price is in € and the currency is USD"),
        ("Policy!A10", "Head room %", "cell A10: .* did you mean headroom"),
    ],
)
def test_a_bad_cell_is_named_by_its_sheet_and_address(template, place, value, message):
    book = openpyxl.load_workbook(template)
    book[place.partition("!")[0]][place.partition("!")[2]] = value
    book.save(template)
    with pytest.raises(tc.InputError, match=message):
        read_forecast(template)


def test_a_sheet_as_people_leave_it_reads_like_a_clean_one(template):
    clean, book = read_forecast(template), openpyxl.load_workbook(template)
    book["Services"]["N5"], book["Services"]["L5"], book["Hardware"]["F5"] = "20 %", " 80 ", "$260000"
    book["Hardware"].insert_rows(6)
    book["Policy"].insert_cols(1)
    book["Curves"].title = "curves "
    book.create_sheet("My notes")["A1"] = "Service"
    book.save(template)
    assert read_forecast(template) == clean


def test_a_trace_gives_the_lengths_the_peak_and_the_curve(tmp_path):
    times = [
        3600 * hour + n * 3600 / (2 + 2 * (hour == 9))
        for hour in range(24)
        for n in range(2 + 2 * (hour == 9))
    ]
    lines = ["arrival_s,input_len,output_len", *(f"{time},700,70" for time in times)]
    (tmp_path / "log.csv").write_text("\n".join(lines))
    source = {"services": [{"name": "a", "model": LLAMA, "trace": "log.csv"}], "hardware": WORKED["hardware"]}
    (tmp_path / "fleet.yaml").write_text(yaml.safe_dump(source | {"policy": WORKED["policy"]}))
    forecast = read_forecast(tmp_path / "fleet.yaml")
    [service], [curve] = forecast.services, forecast.curves.values()
    assert (service.scenario.input_len, service.row.peak_rate) == (700, pytest.approx(4 / 3600))
    assert (curve.index(max(curve)), curve[0] / max(curve)) == (9, 0.5)


@pytest.mark.parametrize("first_hour", [0, 12])
def test_a_dated_trace_keeps_its_hours_and_its_quiet_days(tmp_path, first_hour):
    """From Monday, with four requests an hour, and forty from nine to ten on Tuesday."""
    counts = {hour: 40 if hour == 33 else 4 for hour in range(first_hour, 96)}
    stamps = [
        f"2026-06-{1 + h // 24:02} {h % 24:02}:{n * 60 // c:02}:01"
        for h, c in counts.items()
        for n in range(c)
    ]
    (tmp_path / "log.csv").write_text(
        "\n".join(["timestamp,input_len,output_len", *(f"{s},9,9" for s in stamps)])
    )
    services = [{"name": "a", "model": LLAMA, "trace": str(tmp_path / "log.csv")}]
    [curve] = read_forecast(WORKED | {"services": services, "curves": {}}).curves.values()
    assert (len(curve), curve.index(max(curve)), curve[57] / max(curve)) == (168, 33, pytest.approx(0.1))


def test_a_model_that_does_not_generate_needs_no_output(write_model):
    model = write_model(model_type="bert", architectures=["BertModel"])
    service = {"name": "Embed", "model": model, "input_len": 256, "peak_rate": 2000, "max_e2e_s": 0.5}
    [row] = tc.fleet(
        {
            "services": [service],
            "hardware": [{"device": "H100", "rent_per_hour": 3}],
            "policy": {"quarters": 1},
        }
    )
    assert row["fleet/cost_per_million_tokens"] == pytest.approx(
        row["fleet/hosts"] * 24 / (2000 * 256 * 3600 / 1e6)
    )


def test_a_real_fleet_keeps_its_limits_and_a_failed_host_shows(tmp_path, tcast):
    service = SERVICE | {"max_ttft_ms": 300, "max_tpot_ms": 25, "peak_rate": 40}
    source = {
        "services": [service],
        "hardware": [{"device": "H100", "rent_per_hour": 3}],
        "policy": {"quarters": 1},
    }
    [row] = tc.fleet(source)
    assert row["fleet/hosts"] == math.ceil(row["fleet/devices"] / 8) and row["limits/met"]
    assert row["fleet/cost"] == pytest.approx(row["fleet/hosts"] * 8 * 3 * 2190)
    assert (
        tc.simulate(tc.Scenario.from_record(row)).to_record()["latency/ttft_ms"]
        == row["latency/ttft_ms"]
        < 300
    )
    assert (
        not row["fleet/host_down_met"]
        and tc.fleet(changed(source, "policy", spare_hosts=1))[0]["fleet/host_down_met"]
    )
    (tmp_path / "fleet.json").write_text(json.dumps(source))
    assert "if a host fails" in tcast("fleet", tmp_path / "fleet.json").out
    for name in ("plan.html", "plan.xlsx", "plan.xlsx"):
        tcast("fleet", tmp_path / "fleet.json", "--output", tmp_path / name)
    assert json.loads(tcast("fleet", tmp_path / "plan.xlsx", "--format", "json").out) == [row]
    (tmp_path / "fleet.json").write_text(json.dumps(changed(source, "services", max_tpot_ms=0.5)))
    assert "TPOT binds" in " ".join(tcast("fleet", tmp_path / "fleet.json", status=1).out.split())


def test_the_workbooks_of_plan_and_sweep_open_on_a_summary_that_stays_current(tcast, tmp_path):
    path = tmp_path / "sweep.xlsx"
    tcast(
        "sweep",
        "--model",
        LLAMA,
        "--device",
        "H100",
        "--price-per-hour",
        2,
        "--vary",
        "concurrency=1,8",
        "--output",
        path,
    )
    book = openpyxl.load_workbook(path)
    assert book.sheetnames[:2] == ["Summary", "Results"]
    assert {"Time to first token (ms)", "Cost (per month)", 1460} <= {
        cell for row in book["Summary"].values for cell in row
    }
    book["Results"].cell(2, [cell.value for cell in book["Results"][1]].index("price_per_hour") + 1, 3)
    book.save(path)
    assert "Summary" not in tcast("sweep", path, "--output", path).err
    assert 2190 in {cell for row in openpyxl.load_workbook(path)["Summary"].values for cell in row}


@pytest.mark.parametrize("max_ttft_ms", [pytest.param(20_000, marks=pytest.mark.exhaustive), 60_000])
def test_long_prompts_take_no_more_hosts_than_with_a_pinned_layout(max_ttft_ms):
    service = {"name": "Long", "model": "deepseek-ai/DeepSeek-V3", "input_len": 100_000, "output_len": 500}
    service |= {"max_ttft_ms": max_ttft_ms, "max_tpot_ms": 60, "peak_rate": 0.5}
    source = {
        "services": [service],
        "hardware": [{"device": "H200", "rent_per_hour": 4}],
        "policy": {"quarters": 1},
    }
    [left_open] = tc.fleet(source)
    [pinned] = tc.fleet(changed(source, "services", tp=8, pp=2, attention_dp=1))
    assert left_open["fleet/hosts"] <= pinned["fleet/hosts"]
