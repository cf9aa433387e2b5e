"""Kingdoms' arms: which each kingdom bears, and the shield that shows them on a page."""

from kingdoms.arms.granting import arms_of, without_arms
from kingdoms.arms.shields import beside_shield, shield, shield_of

__all__ = ["arms_of", "beside_shield", "shield", "shield_of", "without_arms"]
