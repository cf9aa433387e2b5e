"""The war forms."""

from orders.rules.war.forms.battle import BattleOrders
from orders.rules.war.forms.defence import DefenceOrders
from orders.rules.war.forms.invasion import InvasionOrders
from orders.rules.war.forms.raid import RaidOrders

__all__ = ["BattleOrders", "DefenceOrders", "InvasionOrders", "RaidOrders"]
