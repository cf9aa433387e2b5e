"""Fixtures live in tests/support/, where each module's docstring shows their use."""

import os

import pytest

pytest_plugins = [
    "tests.support.browser",
    "tests.support.clock",
    "tests.support.page_cache",
    "tests.support.services",
    "tests.support.games",
    "tests.support.crown_games",
    "tests.support.hosted",
    "tests.support.mail",
    "tests.support.midgame",
    "tests.support.outbound",
    "tests.support.prose",
    "tests.support.scenario_drafts",
    "tests.support.sheet_page",
    "tests.support.tabletop",
]


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """pytest-django then groups the tests by their use of the database, and keeps this order."""
    items.sort(key=lambda item: not item.get_closest_marker("long"))
    return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_a_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_a_skip_in_ci((yield))


def _fail_a_skip_in_ci(report):
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skip is a failure. {report.longrepr[2]}"
    return report
