"""The formulas that decide how many hosts of one device to own and to reserve."""

from typing import NamedTuple

from tensor_cast.files.formulas import (
    AVERAGE,
    IF,
    INT,
    LARGE,
    MAX,
    MIN,
    SUM,
    Term,
    across,
    ceiling,
    mean_excess,
    term,
)
from tensor_cast.fleets.costs import NO_LIMIT, NO_PRICE, HostCosts
from tensor_cast.fleets.fleet_rows import WAYS, Way
from tensor_cast.fleets.workings import ByHour, ByQuarter, Workings, hours_of, total


class Needs(NamedTuple):
    working: ByHour
    peak: ByQuarter
    spare_hosts: ByQuarter
    spare_devices: ByQuarter | None
    """Where devices are rented singly, these are the spares, in hosts, for as long as no host is kept."""


class KeptRows:
    """Making one adds its rows to the workings, where their labels say what each attribute is.

    With `only`, all hosts are had in that way, whatever the stock. What a `committed` plan buys and reserves
    is had here too, whatever the need.
    """

    def __init__(
        self,
        workings: Workings,
        costs: HostCosts,
        needs: Needs,
        only: Way | None,
        committed: "KeptRows | None",
    ) -> None:
        self._workings, self._costs, self._needs = workings, costs, needs
        self._peak = workings.row(
            "Whole hosts for the peak", "whole", lambda q: ceiling(needs.peak[q]) + needs.spare_hosts[q]
        )
        if only is None:
            self._stock, price = costs.stock, costs.level_cost
            self._buys_first = workings.cell(
                "Buying is cheaper than reserving (1 if so)",
                "whole",
                IF(price["buy"] < price["reserve"], 1, 0),
            )
            self._add_holdings(self._wanted(), self._lasting(), committed)
        else:
            self._stock = {way: term(NO_LIMIT if way == only else 0) for way in WAYS}
            self._buys_first = term(0)
            wanted = [term(0) if only == "rent" else hosts for hosts in self._peak]
            self._add_holdings(wanted, wanted, committed)

    def _wanted(self) -> ByQuarter:
        """Return the hosts that it pays to keep in each quarter, or that cannot be rented."""
        workings, needs, stock = self._workings, self._needs, self._stock
        needed = workings.hour_block(
            "With spare hosts", lambda hour, q: needs.working[hour][q] + needs.spare_hosts[q], "price"
        )
        buy = self._worth_keeping("buy", needed, term(NO_LIMIT))
        reserve = self._worth_keeping("reserve", needed, self._costs.term)

        def hosts(q: int) -> Term:
            cheaper = IF(self._buys_first, MIN(stock["buy"], buy[q]), MIN(stock["reserve"], reserve[q]))
            dearer = IF(self._buys_first, reserve[q], buy[q])
            return MIN(stock["buy"] + stock["reserve"], MAX(cheaper, dearer, self._peak[q] - stock["rent"]))

        wanted = workings.row("Wanted to own or reserve", "whole", hosts)
        return (
            wanted
            if needs.spare_devices is None
            else self._once_hosts_pay(wanted, needed, needs.spare_devices)
        )

    def _worth_keeping(self, way: Way, needed: ByHour, quarters_kept: Term) -> ByQuarter:
        """A host is worth keeping if it is needed for more of the hours than its price is of the rent.

        That has to hold from this quarter to each later one for which it would be kept.
        """
        workings, price = self._workings, self._costs.level_cost
        share = workings.cell(
            f"Share of the hours from which to {way} beats renting",
            "share",
            MIN(1, price[way] / MAX(price["rent"], 1e-9)),
        )

        def spans(q: int) -> list[tuple[Term, Term]]:
            """Return the hours up to each later quarter, and whether the host would still be kept then."""
            return [(hours_of(needed, q, last), quarters_kept > last - q) for last in workings.quarters[q:]]

        def whole_hosts(q: int) -> Term:
            levels = (
                IF(is_kept, LARGE(hours, MAX(1, ceiling(share * len(hours.value)))), NO_LIMIT)
                for hours, is_kept in spans(q)
            )
            return IF(share < 1, INT(MIN(*levels)), 0)

        whole = workings.row(f"Worth it to {way}, from here on", "whole", whole_hosts)
        if self._needs.spare_devices is None:
            return whole

        def with_part_filled(q: int) -> Term:
            uses = (
                IF(is_kept, mean_excess(hours, whole[q]) - mean_excess(hours, whole[q] + 1), 1)
                for hours, is_kept in spans(q)
            )
            return whole[q] + IF(MIN(*uses) > share + 1e-9, 1, 0)

        return workings.row("  with one that would be partly filled", "whole", with_part_filled)

    def _once_hosts_pay(self, wanted: ByQuarter, needed: ByHour, spare_devices: ByQuarter) -> ByQuarter:
        """A kept host needs whole hosts as spares, so none is kept until that beats single devices."""
        row, needs, stock, price = self._workings.row, self._needs, self._stock, self._costs.level_cost

        def saving(q: int) -> Term:
            owned = IF(self._buys_first, MIN(stock["buy"], wanted[q]), MAX(0, wanted[q] - stock["reserve"]))
            kept = owned * price["buy"] + (wanted[q] - owned) * price["reserve"]
            all_rented = AVERAGE(hours_of(needs.working, q)) + spare_devices[q]
            saved = (all_rented - mean_excess(hours_of(needed, q), wanted[q])) * price["rent"] - kept
            return IF(needs.peak[q] + spare_devices[q] > stock["rent"], NO_PRICE, IF(wanted[q] > 0, saved, 0))

        savings = row("Saving over renting single devices", "whole", saving)
        lasting = row(
            "  at the least, from here to a later quarter",
            "whole",
            lambda q: MIN(*(SUM(across(savings[q : last + 1])) for last in self._workings.quarters[q:])),
        )
        return row(
            "Wanted once that pays", "whole", lambda q: IF(MAX(across(lasting[: q + 1])) > 0, wanted[q], 0)
        )

    def _lasting(self) -> ByQuarter:
        """Return the hosts that are needed for so long that reserving term by term would cost more."""
        price, length = self._costs.level_cost, self._costs.term

        def hosts(q: int) -> Term:
            left = self._peak[q:]
            terms = INT(MIN(1, price["buy"] / price["reserve"]) * len(left) / length)
            lasting = LARGE(across(left), MIN(len(left), terms * length + 1))
            return MAX(lasting, self._peak[q] - self._stock["reserve"])

        return self._workings.row("Needed too long to reserve", "whole", hosts)

    def _add_holdings(self, wanted: ByQuarter, lasting: ByQuarter, committed: "KeptRows | None") -> None:
        """Each quarter buys and signs what the hosts and reservations of earlier quarters leave wanting."""
        stock, sheet = self._stock, self._workings.sheet
        labels = ("Reservations that are still running", "Owned", "Reservations that begin")
        first_row = sheet.next_row
        for label in labels:
            sheet.add_row(label)
        running: ByQuarter = []
        self.reserved: ByQuarter
        self.owned: ByQuarter = []
        self.signed: ByQuarter = []
        for q in self._workings.quarters:
            earlier = total(
                IF(self._costs.term > q - start, hosts, 0) for start, hosts in enumerate(self.signed)
            )
            running.append(sheet.put(first_row, 1 + q, earlier, "whole"))
            cheaper = IF(self._buys_first, MIN(stock["buy"], wanted[q] - running[q], lasting[q]), 0)
            promised = committed.owned[q] if committed else 0
            owned = MAX(cheaper, wanted[q] - stock["reserve"], promised, *self.owned[-1:])
            self.owned.append(sheet.put(first_row + 1, 1 + q, owned, "whole"))
            promised = committed.reserved[q] if committed else 0
            signed = MAX(0, MAX(wanted[q] - self.owned[q], promised) - running[q])
            self.signed.append(sheet.put(first_row + 2, 1 + q, signed, "whole"))
        row = self._workings.row
        self.reserved = row("Reserved", "whole", lambda q: running[q] + self.signed[q])
        self.bought = row("Bought", "whole", lambda q: self.owned[q] - (self.owned[q - 1] if q else 0))
        self.hosts = row("Owned or reserved", "whole", lambda q: self.owned[q] + self.reserved[q])
