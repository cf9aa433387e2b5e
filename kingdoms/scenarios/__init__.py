"""Scenario folders: reading one, checking it, and the one that ships."""

from kingdoms.scenarios.faults import Fault, ScenarioError
from kingdoms.scenarios.loading import HYBORIA, default_scenario, load_drawing, load_scenario

__all__ = [
    "HYBORIA",
    "Fault",
    "ScenarioError",
    "default_scenario",
    "load_drawing",
    "load_scenario",
]
