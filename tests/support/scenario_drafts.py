"""A copy of the small scenario that a test may edit: the `draft` fixture."""

import shutil
from pathlib import Path

import pytest

from engine.scenarios import ScenarioError, load_scenario

MARCHES = Path(__file__).parents[1] / "scenarios" / "marches"


class ScenarioDraft:
    """A copy of the small scenario, with methods that edit its files."""

    def __init__(self, folder):
        self.folder = shutil.copytree(MARCHES, folder)

    def change(self, file, old, new):
        path = self.folder / file
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new, 1), encoding="utf-8")

    def write(self, file, text):
        (self.folder / file).write_text(text, encoding="utf-8")

    def load(self):
        return load_scenario(self.folder)

    def faults(self):
        with pytest.raises(ScenarioError) as refusal:
            self.load()
        return [str(fault) for fault in refusal.value.faults]


@pytest.fixture
def draft(tmp_path):
    return ScenarioDraft(tmp_path / "draft")


@pytest.fixture
def added_world(settings, tmp_path):
    """A draft that the host has added to the site's list, as "marches"."""
    settings.WORLDS_DIR = tmp_path / "worlds"
    return ScenarioDraft(settings.WORLDS_DIR / "marches")


@pytest.fixture(scope="session")
def untouched():
    return load_scenario(MARCHES)
