"""A point to decide, before it is put into words."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Matter:
    """Its words are in decisions/<kind>.html."""

    kind: str
    weight: float
    link: str
    place: str
    values: dict[str, object] = field(default_factory=dict)
    step: int = 0
