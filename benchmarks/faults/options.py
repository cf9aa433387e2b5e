"""What a run is asked to do."""

from msgspec import Struct


class FaultRunOptions(Struct, frozen=True):
    form: str  # hosted or embedded
    turns: int
    disruptions: int
    seed: str
    hurry: bool  # after each disruption, end every lease at once
    full_disk: bool
    full_map: bool = False
