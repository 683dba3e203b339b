"""What hosts and staff cost. The search for a mix and the ledger both take their prices from here."""

from tensor_cast.files.formulas import COUNT, IF, MAX, SUM, SUMPRODUCT, Term, across, ceiling, term
from tensor_cast.fleets.capacities_sheet import HostCells
from tensor_cast.fleets.fleet_rows import PRICE_OF, WAYS, Way
from tensor_cast.fleets.input_sheets import Cells
from tensor_cast.fleets.inputs import HOURS_PER_QUARTER
from tensor_cast.fleets.workings import ByQuarter, Workings

NO_LIMIT, NO_PRICE = 10**6, 10**15


class PolicyCosts:
    """A payment counts as made when its quarter begins, and a residual value when the plan ends."""

    def __init__(self, workings: Workings, policy: Cells) -> None:
        def factor(quarters: int) -> Term:
            return term(1) / (1 + policy["discount_rate"]) ** (quarters / 4)

        workings.heading("Discounting and staff")
        self.discount = workings.row("Discount factor", "price", factor)
        self.last_discount = workings.cell("At the plan's end", "price", factor(len(workings.quarters)))
        self.staff = workings.cell("Staff for a quarter", "whole", policy["staff_per_year"] / 4)

    def present_value(self, payments: ByQuarter) -> Term:
        return SUMPRODUCT(across(payments), across(self.discount))


class HostCosts:
    """Making one adds the costs of one host for a quarter to the workings, whose labels say what each is."""

    def __init__(
        self, workings: Workings, offer: Cells, host: HostCells, policy: Cells, shared: PolicyCosts
    ) -> None:
        self._workings, self._offer = workings, offer
        workings.heading(f"One host of {offer['device'].value}")
        self._add_ownership(host, policy)
        self._add_ways(host, shared)

    def _add_ownership(self, host: HostCells, policy: Cells) -> None:
        offer, cell, row = self._offer, self._workings.cell, self._workings.row
        life = cell("Life, in quarters", "tenths", MAX(offer["life_years"], 0.25) * 4)
        self.depreciation = cell("Depreciation", "whole", offer["buy_price"] / life)
        electricity = host.drawn_kw * MAX(1, policy["pue"]) * policy["electricity_price"] * HOURS_PER_QUARTER
        self.running = cell("Upkeep and electricity", "whole", offer["upkeep_per_year"] / 4 + electricity)
        monthly = host.rated_kw * policy["space_per_kw_month"] + policy["network_per_host_month"]
        self.housing = cell("Space and network", "whole", monthly * 3)
        self.price = offer["buy_price"]
        self.purchases_by_age = row(
            "Purchases, if it is bought at the start and replaced when its life is over",
            "whole",
            lambda q: ceiling(term(q + 1) / life) - ceiling(term(q) / life),
        )
        self.value_by_age = row(
            "Its residual value when the quarter ends",
            "whole",
            lambda q: SUM(across(self.purchases_by_age[: q + 1])) * self.price - self.depreciation * (q + 1),
        )

    def _add_ways(self, host: HostCells, shared: PolicyCosts) -> None:
        offer, cell = self._offer, self._workings.cell
        self.is_offered = {way: COUNT(offer[PRICE_OF[way]]) for way in WAYS}
        costs = {way: offer[PRICE_OF[way]] * host.size * HOURS_PER_QUARTER for way in WAYS}
        costs["buy"] = self.depreciation + self.running + self.housing
        dearest = MAX(*(costs[way] * self.is_offered[way] for way in WAYS))
        self.cost: dict[Way, Term] = {}
        """A host that is needed beyond the stock, in a way without a price, costs what the dearest does."""
        self.stock: dict[Way, Term] = {}
        for way in WAYS:
            is_offered, limit = self.is_offered[way], offer[f"{way}_stock"]
            self.cost[way] = cell(f"Cost, to {way}", "whole", IF(is_offered, costs[way], dearest))
            stock = IF(is_offered, IF(COUNT(limit), limit, NO_LIMIT), 0)
            self.stock[way] = cell(f"Most hosts to {way}", "whole", stock)
        capital = (
            shared.present_value(self.purchases_by_age) * self.price
            - self.value_by_age[-1] * shared.last_discount
        )
        level_cost = self.cost | {"buy": capital / SUM(across(shared.discount)) + self.running + self.housing}
        self.level_cost = {
            way: cell(
                f"Level payment of the same present value, to {way}",
                "whole",
                IF(self.is_offered[way], level_cost[way], NO_PRICE),
            )
            for way in WAYS
        }
        """Ways to pay are compared by this, which for an owned host includes the cost of its capital."""
        months = offer["reserve_term_months"]
        self.term = cell(
            "Quarters of a reservation", "whole", IF(COUNT(months), ceiling(months / 3), NO_LIMIT)
        )
