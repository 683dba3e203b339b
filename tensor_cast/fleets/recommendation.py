"""A plan's advice in words: what to do, what comes second, and what would be cheaper still."""

from collections.abc import Sequence

from tensor_cast.files.records import Record
from tensor_cast.fleets.alternatives import Comparison, Saving
from tensor_cast.fleets.fleet_rows import WAYS, Way
from tensor_cast.fleets.host_rows import HostRows
from tensor_cast.fleets.ledger import Ledger

SAVING_THAT_LEADS = 0.1
"""An option that the fleet does not allow is recommended before the plan if it saves this share."""
MOST_NAMED = 3
_CONDITIONS = {
    "allow_api": "If an outside provider is acceptable",
    "rent_by": "If you can rent single devices",
}
_REMEDIES = {
    "allow_api": "Set allow_api to plan with it.",
    "rent_by": "Set rent_by to device to plan with them.",
}


def recommendation(comparison: Comparison) -> str:
    plan = comparison.plan
    barred = {each.ledger: each.setting for each in comparison.savings if each.setting}
    options = [
        each.ledger
        for each in comparison.alternatives
        if isinstance(each.ledger, Ledger)
        and not each.missing_prices.value
        and not each.ledger.beyond_stock.value
    ]
    options.sort(key=_npv)
    best = next(
        (each for each in options if each in barred and _npv(each) < (1 - SAVING_THAT_LEADS) * _npv(plan)),
        plan,
    )
    dearer = [each for each in (plan, *options) if _npv(each) > _npv(best) + 0.5]

    first = (
        f"{_CONDITIONS[barred[best]]}, {_actions(best)}" if best in barred else _capitalised(_actions(best))
    )
    first += f", for {_price(best)}"
    if runner_up := min(dearer, key=_npv, default=None):
        difference = _money(plan, _npv(runner_up) - _npv(best))
        first += f"; that is {difference} less than the runner-up, which is to {_actions(runner_up)}"
    sentences = [f"{first}."]
    if best is not plan:
        sentences.append(
            f"The plan below keeps to what the fleet allows, and is to {_actions(plan)}, for {_price(plan)}."
        )
    if capex := sum(cell.value for cell in plan.capex):
        cash = sum(cell.value for cell in plan.cash)
        sentences.append(
            f"It takes {_money(plan, cash)} in cash, of which {capex:,.0f} is capital expenditure."
        )
    if commitment := plan.commitment.value:
        sentences.append(
            f"Its reservations commit a further {_money(plan, commitment)} after the plan's end."
        )
    return " ".join(sentences + [_saving(plan, each) for each in comparison.savings])


def remedies(comparison: Comparison) -> list[Record]:
    """Return the cells to set, by their paths, for each saving that the fleet does not allow."""
    forecast = comparison.plan.forecast
    found: list[Record] = []
    for ledger, setting, _ in comparison.savings:
        if setting == "allow_api":
            names = [each.name for each in ledger.on_api]
            rows = [index for index, each in enumerate(forecast.services) if each.name in names]
            found.append({f"services.{row}.allow_api": True for row in rows})
        elif setting:
            rows = [index for index, each in enumerate(forecast.offers) if each.device in ledger.hosts]
            found.append({f"hardware.{row}.rent_by": "device" for row in rows})
    return found


def _saving(plan: Ledger, saving: Saving) -> str:
    demand = f"{float(f'{saving.flip.scale:.2g}'):g} times the forecast"
    lasts = f"is still cheaper at {demand}"
    if saving.flip.is_found:
        lasts = f"stays cheaper until demand is about {demand}"
    if not saving.setting:
        return f"Beside hosts alone, using the API {lasts}."
    subject = "Renting single devices"
    if saving.setting == "allow_api":
        subject = f"An API for {_services_on_api(saving.ledger)}"
    elif saving.ledger.keeps_hosts:
        subject += " beside owned or reserved hosts"
    saved = _npv(plan) - _npv(saving.ledger)
    return (
        f"{subject} would cost {_money(plan, saved)} ({saved / _npv(plan):.0%}) less than the plan, and "
        f"{lasts}. {_REMEDIES[saving.setting]}"
    )


def _actions(ledger: Ledger) -> str:
    """Return what a plan does, as in "buy 2 hosts of H200 and rent up to 1 host of H100"."""
    actions = []
    for way in WAYS:
        if amounts := [amount for hosts in ledger.hosts.values() if (amount := _amount(hosts, way))]:
            listed = _listed(amounts)
            actions.append(
                f"buy {listed}{_first_purchase(ledger)}" if way == "buy" else f"{way} up to {listed}"
            )
    if ledger.on_api:
        actions.append(f"use an API for {_services_on_api(ledger)}")
    return _listed(actions, ", and " if any(" and " in each for each in actions) else " and ")


def _first_purchase(ledger: Ledger) -> str:
    """Return the words that say when buying begins, unless that is at once."""
    quarter = next((q for q in ledger.quarters if ledger.capex[q].value), 0)
    return f" no earlier than {ledger.forecast.periods[quarter]}" if quarter else ""


def _amount(hosts: HostRows, way: Way) -> str:
    count, unit = max(cell.value for cell in hosts.at_peak[way]), "host"
    if way == "rent" and hosts.offer.is_rented_by_device:
        count, unit = count * hosts.offer.devices_per_host, "device"
    count = round(count)
    return f"{count:,} {hosts.offer.device} {unit}{'' if count == 1 else 's'}" if count else ""


def _services_on_api(ledger: Ledger) -> str:
    names = [each.name for each in ledger.on_api]
    if len(names) > 1 and not ledger.mix:
        return "every service"
    return _listed(names) if len(names) <= MOST_NAMED else f"{len(names)} services"


def _price(ledger: Ledger) -> str:
    policy = ledger.forecast.policy
    span = "1 quarter" if policy.quarters == 1 else f"{policy.quarters} quarters"
    price = f"{_money(ledger, _npv(ledger))} over {span}"
    return f"a net present cost of {price}" if policy.discount_rate else price


def _npv(ledger: Ledger) -> float:
    return float(ledger.npv.value)


def _money(ledger: Ledger, amount: float) -> str:
    return f"{amount:,.0f} {ledger.forecast.policy.currency or ''}".strip()


def _listed(parts: Sequence[str], last_joint: str = " and ") -> str:
    return last_joint.join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
