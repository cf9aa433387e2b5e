"""The small scenario under other rules: another calendar, with traits, or with a rule off."""

from msgspec.structs import replace

from engine.world.tuning import Tuning
from tests.support.tabletop import marches

YEARS = "[calendar]\npeace = false\nturn_months = 12\nice_age = [18, 22]\n"


def write_format_2(draft, **files):
    """`write_format_2(draft, tuning="…")` gives a draft its tuning.toml, and returns the draft."""
    if "format = 1" in (draft.folder / "scenario.toml").read_text(encoding="utf-8"):
        draft.change("scenario.toml", "format = 1", "format = 2")
    for name, text in files.items():
        draft.write(f"{name}.toml", text)
    return draft


def give_traits(draft, kingdom, people=(), **troops):
    """Traits for a kingdom's people, and for its troop types by their last word: `Footmen=[…]`."""
    file = f"kingdoms/{kingdom}.toml"
    if people:
        draft.change(file, "playable =", f"traits = {list(people)}\nplayable =")
    for name, traits in troops.items():
        draft.change(file, f'{name}"\nclass', f'{name}"\ntraits = {list(traits)}\nclass')


def without(*rules):
    """The small scenario with these optional rules off."""
    switches = replace(Tuning().rules, **{rule.replace("-", "_"): False for rule in rules})
    return replace(marches(), tuning=replace(Tuning(), rules=switches))
