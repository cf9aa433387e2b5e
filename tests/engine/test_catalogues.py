"""An order, event or reason that is missing from its catalogue could not be read back."""

import re
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import engine
from engine.catalogue.events import event_kinds
from engine.catalogue.orders import order_kinds
from engine.catalogue.packages import PACKAGES
from engine.catalogue.reasons import reason_kinds
from engine.events import Event
from engine.events.reasons import Reason
from engine.orders.sheet.order import Order


def declared(base):
    """The engine's subclasses of `base` that have none of their own."""
    for module in walk_packages(engine.__path__, "engine."):
        import_module(module.name)
    return set(leaves(base))


def leaves(base):
    children = [each for each in base.__subclasses__() if each.__module__.startswith("engine.")]
    return [leaf for child in children for leaf in leaves(child)] or [base]


def test_every_order_is_in_the_catalogue():
    written = {kind for kind in declared(Order) if hasattr(kind, "words")}
    assert written == set(order_kinds().values()), "List each order in engine/catalogue/orders.py"


def test_every_event_is_in_the_catalogue():
    listed = set(event_kinds().values())
    assert declared(Event) == listed, "List each module of events in engine/catalogue/events.py"


def test_every_reason_is_in_the_catalogue():
    advice = "List each module of reasons in engine/catalogue/reasons.py"
    assert declared(Reason) == set(reason_kinds().values()), advice


def test_every_order_of_a_package_belongs_to_its_rule():
    for package in PACKAGES:
        assert {kind.rule for kind in package.orders} <= {package.rule}


def test_every_module_that_amends_a_rule_is_listed_by_its_package():
    """One that nothing imports would silently amend nothing."""
    listed = {Path(module.__file__) for package in PACKAGES for module in package.amendments}
    files = Path(engine.__file__).parent.glob("optional/**/*.py")
    amends = re.compile(r"^@\w+\.(amended|replaced)_by\(", re.MULTILINE)
    assert {file for file in files if amends.search(file.read_text("utf-8"))} == listed


def test_the_usual_rules_ask_after_no_package():
    switches = "|".join(package.rule.name.lower() for package in PACKAGES)
    asks = re.compile(rf"\brules\.({switches})\b|OptionalRule\.({switches.upper()})\b")
    root = Path(engine.__file__).parent
    parts = ("rulers", "war", "orders", "combat", "view", "realm", "events")
    files = [file for part in parts for file in (root / part).rglob("*.py")]
    assert files
    assert [file.name for file in files if asks.search(file.read_text("utf-8"))] == []
