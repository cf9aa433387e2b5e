"""A GM's edit of the world: proposed, checked and applied, all in the caller's one transaction."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import msgspec

from engine.realm.play import Play
from engine.view import see_all
from games import log, news
from games.locking import lock_open_turn
from games.models import Act, Game, Turn, User
from games.notices import tell_players
from games.refusal import Refusal
from kingdoms.models import WorldRow
from kingdoms.storage.reports import amend_views
from kingdoms.storage.world import load_world, save_world
from turns.crashes import Crash, catch_crash
from turns.ending import mark_the_fallen
from turns.inputs import TurnInputs, load_inputs
from turns.world_editing.forbidden_changes import forbidden_changes
from turns.world_editing.invariants import faults
from turns.world_editing.side_effects import SEED, apply_side_effects


@dataclass(frozen=True)
class WorldEdit:
    turn: Turn
    before: TurnInputs
    after: TurnInputs


def propose_edit(
    row: WorldRow, number: int, amend: Callable[[Play], None] | None = None
) -> WorldEdit:
    """Lock the turn and work out what saving this row would do. Raises `Refusal`.

    `amend` then changes whatever lies in no row.
    """
    turn = lock_open_turn(row.game_id, number)
    before = load_inputs(turn.game, number)
    scenario = before.scenario
    try:
        world = load_world(turn.game, edited=row)
    except msgspec.ValidationError as error:
        raise Refusal(f"The other details cannot be read: {error}.") from error
    if forbidden := dict.fromkeys(forbidden_changes(world, before.world, scenario, before.tuning)):
        raise Refusal(" ".join(forbidden))
    apply_side_effects(world, before.world, scenario, before.tuning)
    if amend:
        amend(Play(world, scenario, before.tuning, SEED))
    known = set(faults(before.world, scenario))
    if found := [fault for fault in dict.fromkeys(faults(world, scenario)) if fault not in known]:
        raise Refusal(" ".join(found))
    world = world.copy()
    views = catch_crash(lambda: see_all(world, scenario, before.tuning, before.views, {}))
    if not isinstance(views, Crash):
        after = replace(before, world=world, views=views)
        # A turn that fails already may take several edits to mend.
        if _plays(after) or not _plays(before):
            return WorldEdit(turn, before, after)
    raise Refusal(f"Turn {number} would fail after this edit, so it has not been made.")


def apply_edit(edit: WorldEdit, actor: User, details: str) -> None:
    """Players learn that there was an edit; of its `details`, only what their Views show."""
    turn, game, before, after = edit.turn, edit.turn.game, edit.before, edit.after
    save_world(game, after.world, stored=before.world)
    changed = {code: view for code, view in after.views.items() if view != before.views[code]}
    amend_views(game, turn.number, changed)
    mark_the_fallen(game, after.world)
    if game.solo:
        Game.objects.filter(pk=game.pk).update(ranked=False)
    log.record(turn, actor, Act.Kind.EDIT, "The GM has edited the world.", details)
    tell_players(game, news.WorldEdited())


def _plays(inputs: TurnInputs) -> bool:
    return not isinstance(catch_crash(inputs.play), Crash)
