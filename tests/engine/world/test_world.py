from msgspec import inspect

from engine.world.state.world import World


def mappings(kind, path):
    if isinstance(kind, inspect.StructType):
        for field in kind.fields:
            yield from mappings(field.type, f"{kind.cls.__name__}.{field.name}")
    elif isinstance(kind, inspect.DictType):
        yield path
        yield from mappings(kind.value_type, path)
    elif isinstance(kind, inspect.CollectionType):
        yield from mappings(kind.item_type, path)
    elif isinstance(kind, inspect.UnionType):
        for member in kind.types:
            yield from mappings(member, path)


def test_every_mapping_in_the_world_is_one_that_a_copy_puts_in_order():
    """PostgreSQL reorders JSON keys. Sort a new mapping in `World.copy`, then list it here."""
    only_looked_up = {"Character.castings"}
    assert set(mappings(inspect.type_info(World), "")) - only_looked_up == {
        *("World.kingdoms", "World.provinces", "World.courts", "World.armies"),
        *("Kingdom.avoidance", "Kingdom.hardened", "Camp.bases", "Camp.estimate"),
        *("DealingsState.records", "CourtRecord.we_said"),
        *("World.fealties", "World.renown", "World.castles", "World.devotions", "World.spoils"),
        *("World.bounties", "World.covens", "World.buildings", "World.builders"),
        *("World.lessons", "World.forges"),
    }


def test_a_copy_is_in_order_and_shares_nothing(table):
    table.world.kingdoms["WEST"].avoidance = {"HILL": 1, "EAST": 2}
    copy = table.world.copy()
    assert list(copy.kingdoms["WEST"].avoidance) == ["EAST", "HILL"]
    assert copy.digest() == table.world.digest()
    copy.armies["WEST"]["IA-1"].troops.pop()
    assert copy.digest() != table.world.digest()
