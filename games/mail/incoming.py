"""Reading a message, whatever program wrote it and however badly. Nothing here raises."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from email.errors import MessageError
from email.header import decode_header
from email.message import Message
from email.parser import BytesParser
from email.utils import parseaddr, parsedate_to_datetime
from hashlib import sha256
from itertools import islice

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from games.mail.html_text import text_of_html

MOST_BYTES = 2 * 1024 * 1024
MOST_TEXTS = 5
LONGEST_HEADER = 1000
TOO_BIG = "The message is larger than 2 MB. Send the orders alone, with no pictures."
TANGLED = "The message could not be taken apart. Send the orders as plain text."

_MACHINE_HEADERS = (
    "List-Id",
    "List-Post",
    "List-Unsubscribe",
    "X-Autoreply",
    "X-Autorespond",
    "X-Failed-Recipients",
)
_MACHINE_SENDER = re.compile(r"(mailer-daemon|postmaster|(do[-_.]?)?not?[-_.]?reply|bounces?)\b")
_MACHINE_SUBJECT = re.compile(
    r"auto(matic)?[- ]?(reply|response)|out of (the )?office|undeliver|delivery status", re.I
)
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,240}>")
# Programs put these labels on anything, so the bytes are better evidence.
_LOOSE_CHARSETS = ("ascii", "utf-8", "iso8859-1", "cp1252")
_NOT_CHARSETS = ("idna", "punycode", "unicode-escape", "raw-unicode-escape")


@dataclass(frozen=True)
class Incoming:
    sender: str  # blank if there is no address to answer
    subject: str
    message_id: str
    written_at: datetime | None
    automatic: bool  # an auto-reply, a bounce, or mail from a list
    texts: tuple[str, ...]  # the body, then each attached text
    problem: str  # why the texts could not be read

    @property
    def fingerprint(self) -> str:
        """The same for two deliveries of a message, though their routes differ."""
        return sha256(ascii(self).encode()).hexdigest()


def read_message(raw: bytes) -> Incoming:
    raw = raw.removeprefix(codecs.BOM_UTF8)
    head = BytesParser().parsebytes(raw[: 256 * 1024], headersonly=True)
    texts: tuple[str, ...] = ()
    problem = TOO_BIG if len(raw) > MOST_BYTES else ""
    try:
        if not problem:
            texts = tuple(islice(_texts(BytesParser().parsebytes(raw)), MOST_TEXTS))
    except (RecursionError, ValueError, TypeError):  # the library's answers to broken MIME
        problem = TANGLED
    sender, subject = _sender(head), _subject(head)
    message_id = _MESSAGE_ID.search(_header(head, "Message-ID"))
    return Incoming(
        sender=sender,
        subject=subject,
        message_id=message_id[0] if message_id else "",
        written_at=_date(head),
        automatic=_is_automatic(head, sender, subject),
        texts=texts,
        problem=problem,
    )


def _header(head: Message, name: str) -> str:
    found = (value for key, value in head.raw_items() if key.lower() == name.lower())
    raw = next(found, "")[:LONGEST_HEADER].encode("ascii", "surrogateescape")
    return " ".join(_decode(raw, None).split())


def _sender(head: Message) -> str:
    try:
        address = parseaddr(_header(head, "From"))[1].lower()
        validate_email(address)
    except (ValidationError, RecursionError):
        return ""
    plain = address.isascii() and address.isprintable() and "=?" not in address
    return address if plain and len(address) <= 254 else ""


def _subject(head: Message) -> str:
    written = _header(head, "Subject")
    try:
        pieces = decode_header(written)
    except (MessageError, ValueError):
        return written
    return "".join(text if isinstance(text, str) else _decode(text, name) for text, name in pieces)


def _date(head: Message) -> datetime | None:
    try:
        date = parsedate_to_datetime(_header(head, "Date"))
        return date.astimezone(UTC) if date.tzinfo else date.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def _is_automatic(head: Message, sender: str, subject: str) -> bool:
    return bool(
        _header(head, "Auto-Submitted").lower().partition(";")[0].strip() not in ("", "no")
        or _header(head, "Precedence").lower() in ("bulk", "list", "junk", "auto_reply")
        or _header(head, "Return-Path").replace(" ", "") == "<>"
        or re.search("all|autoreply", _header(head, "X-Auto-Response-Suppress"), re.I)
        or head.get_content_type() == "multipart/report"
        or any(name in head for name in _MACHINE_HEADERS)
        or _MACHINE_SENDER.match(sender)
        or _MACHINE_SUBJECT.match(subject)
    )


def _texts(part: Message) -> Iterator[str]:
    """A message enclosed in this one is somebody else's words, and is not opened."""
    kind, payload = part.get_content_type(), part.get_payload()
    if part.get_content_maintype() == "multipart" and isinstance(payload, list):
        children = [child for child in payload if isinstance(child, Message)]
        if kind == "multipart/alternative":
            children.sort(key=lambda child: child.get_content_type() != "text/plain")
            yield from next(filter(None, (list(_texts(child)) for child in children)), [])
        else:
            for child in children:
                yield from _texts(child)
    elif _is_text(part) and (text := _text(part)).strip():
        yield text


def _is_text(part: Message) -> bool:
    named_so = (part.get_filename() or "").lower().endswith(".txt")
    return named_so or part.get_content_type() in ("text/plain", "text/html")


def _text(part: Message) -> str:
    data = part.get_payload(decode=True)
    text = _decode(data if isinstance(data, bytes) else b"", part.get_content_charset())
    text = re.sub(r"\r\n?", "\n", text)
    if part.get_content_type() == "text/html":
        return text_of_html(text)
    if str(part.get_param("format")).lower() == "flowed":
        return _unflowed(text, delete_space=str(part.get_param("delsp")).lower() == "yes")
    return text


def _decode(data: bytes, charset: str | None) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) and charset != "utf-32":
        charset = "utf-16"
    try:
        name = codecs.lookup(charset or "ascii").name
        trusted = name not in _LOOSE_CHARSETS + _NOT_CHARSETS
        text = data.decode(name, "replace") if trusted else data.decode("utf-8-sig")
    except (LookupError, ValueError):
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
    return re.sub("[\0\ud800-\udfff]", "", text)  # no database stores these


def _unflowed(text: str, *, delete_space: bool) -> str:
    """Join the lines that the sender's program wrapped (RFC 3676)."""
    lines: list[list[str]] = []
    flowing, quoted = False, False
    for written in text.split("\n"):
        was_quoted, quoted = quoted, written.startswith(">")
        line = written.removeprefix(" ")
        if not (flowing and quoted == was_quoted):
            lines.append([])
        flowing = line.endswith(" ") and line != "-- "
        lines[-1].append(line[:-1] if flowing and delete_space else line)
    return "\n".join(map("".join, lines))
