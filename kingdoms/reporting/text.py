"""A report as plain text, for a terminal, a file or an e-mail."""

import textwrap
from collections.abc import Iterable
from typing import assert_never

from kingdoms.reporting.blocks import (
    Bars,
    Battle,
    Block,
    Facts,
    Graphs,
    Points,
    Prose,
    ReportTable,
    SideBySide,
    Subheading,
    cell,
)
from kingdoms.reporting.document import ReportDocument

WIDTH = 78
BAR = 36  # characters, for the longest


def as_text(document: ReportDocument) -> str:
    """The document must have been composed by a `ProseWriter` with `plain` set."""
    pieces = [
        _underlined(f"{document.title.upper()}. {document.dateline}", "="),
        _wrap(document.caution),
        _wrap("; ".join(f"{name}: {value}" for name, value in document.figures.pairs)),
        _wrap(f"{document.greeting} — {document.chancellor}"),
    ]
    if document.headlines:
        pieces.append(_underlined("What happened", "-"))
        lines = (". ".join(filter(None, (each.text, each.detail))) for each in document.headlines)
        pieces.append("\n".join(_wrap(f"{line}.", "* ") for line in lines))
    if document.decisions:
        pieces.append(_underlined("To decide", "-"))
        numbered = enumerate(document.decisions, 1)
        pieces.append("\n".join(_wrap(each.text, f"{number}. ") for number, each in numbered))
    for part in document.parts:
        pieces.append(_underlined(part.title + (f" ({part.speaker})" if part.speaker else ""), "-"))
        pieces += map(_block, part.blocks)
    return _spaced(pieces) + "\n"


def _block(block: Block) -> str:
    match block:
        case Prose():
            return _paragraphs(block.text)
        case Subheading():
            return _wrap(f"[{block.text}]")
        case Battle():
            return _paragraphs(f"{block.text}\n\n{block.account}")
        case Points():
            return "\n".join(_wrap(item, "* ") for item in block.items)
        case Facts():
            return "\n".join(_wrap(f"{name}: {value}", "  ") for name, value in block.pairs)
        case ReportTable():
            return f"{block.caption}:\n{_table(block)}" if block.rows else ""
        case Bars():
            lines = (
                f"  {bar.label:<10} {'#' * round(BAR * length / 100):<{BAR}} {bar.figure}"
                for bar, length in block.scaled
            )
            return "\n".join((f"{block.caption}:", *lines))
        case SideBySide():
            return _spaced(map(_block, block.blocks))
        case Graphs():
            return ""
        case _:
            assert_never(block)


def _paragraphs(text: str) -> str:
    return _spaced(map(_wrap, text.split("\n\n")))


def _table(table: ReportTable) -> str:
    """In columns where they fit, and otherwise a paragraph to a row."""
    columns = table.columns
    rows = [{name: str(cell(row[name])) for name in columns} for row in table.rows]
    widths = {name: max(len(name), *(len(row[name]) for row in rows)) for name in columns}
    if sum(widths.values()) + 2 * len(columns) > WIDTH:
        return "\n".join(_record(row, labelled=table.labelled) for row in rows)
    return "\n".join(
        "".join(
            f"  {row[name]:{'>' if figures else '<'}{widths[name]}}"
            for name, figures in columns.items()
        ).rstrip()
        for row in ({name: name for name in columns}, *rows)
    )


def _record(row: dict[str, str], *, labelled: bool) -> str:
    if not labelled:
        return _wrap(". ".join(filter(None, row.values())).removesuffix(".") + ".", "* ")
    (_, title), *rest = row.items()
    details = "; ".join(f"{name}: {value}" for name, value in rest if value)
    return f"{_wrap(title, '* ')}\n{_wrap(details, '    ')}".rstrip()


def _wrap(text: str, lead: str = "") -> str:
    indent = " " * len(lead)
    return textwrap.fill(
        text, WIDTH, initial_indent=lead, subsequent_indent=indent, break_on_hyphens=False
    )


def _underlined(title: str, line: str) -> str:
    return f"{title}\n{line * min(len(title), WIDTH)}"


def _spaced(pieces: Iterable[str]) -> str:
    return "\n\n".join(filter(None, pieces))
