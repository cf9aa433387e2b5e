"""From a file, however it was saved, to text."""

import codecs

MOST_BYTES = 256 * 1024
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16's mark, with which it begins
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOCUMENTS = {
    b"PK\x03\x04": "a word processor's document or a zip file",
    b"\xd0\xcf\x11\xe0": "a word processor's document",
    b"{\\rtf": "a rich text document",
    b"%PDF": "a PDF",
    b"\x1f\x8b": "a compressed file",
}


class NotOrdersError(ValueError):
    """A whole text is refused, and none of it is read."""


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise NotOrdersError(
            f"Written orders may be up to {MOST_BYTES // 1024} KB, and this is more. "
            "Leave out everything but the orders."
        )


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with or without a byte order mark."""
    check_size(len(data))
    for start, document in _DOCUMENTS.items():
        if data.startswith(start):
            raise NotOrdersError(f"This is {document}. Save the orders as plain text.")
    if wide := _wide_encoding(data):
        text = data.decode(wide, errors="replace")
    else:
        # Line by line, since a file that two programs have edited may hold both encodings.
        lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
        text = "".join(map(_narrow, lines))
    text = text.rstrip("\0\x1a")  # padding, and the end-of-file mark of DOS
    if "\0" in text:
        raise NotOrdersError("This is not a text file. Save the orders as plain text.")
    return text


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) / 4:  # in UTF-16 every other byte of English is zero
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _narrow(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")
