"""How a computer ruler bargains: what it offers, answers, remarks and owes."""

from engine.rulers.bargaining.answers import RulerResponse, respond

__all__ = ["RulerResponse", "respond"]
