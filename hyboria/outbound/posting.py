"""The one function by which the server makes an HTTP request."""

import asyncio
import re
import ssl
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from functools import cache

import httpx
from django.utils import timezone
from django.utils.http import parse_http_date_safe

from hyboria import __version__
from hyboria.outbound.guard import ServiceKind, check_address

SECONDS_A_POST = 10.0  # for all of it, from looking up the name to the answer's last byte
LONGEST_ANSWER = 4096  # bytes of a refusal; the rest is not read
LONGEST_RETRY_AFTER = timedelta(days=1)


class NoAnswerError(Exception):
    """The service could not be reached, or took too long. The text never holds the address."""


@dataclass(frozen=True)
class ServiceAnswer:
    status: int
    body: bytes  # empty if the post was taken
    retry_after: timedelta  # nothing, unless the service asks for a wait


def post(url: str, kind: ServiceKind, body: bytes, headers: Mapping[str, str]) -> ServiceAnswer:
    """Follows no redirect. Raises `Refusal` for an address not allowed, or `NoAnswerError`."""
    checked = check_address(url, kind).address.url
    # A blocking client can limit only each read, so an answer that drips would hold it for ever.
    # `asyncio.run` would wait for a lookup that hangs.
    loop = asyncio.new_event_loop()
    try:
        exchange = asyncio.wait_for(_exchange(checked, body, headers), SECONDS_A_POST)
        return loop.run_until_complete(exchange)
    except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError) as error:
        raise NoAnswerError(type(error).__name__) from None
    finally:
        loop.run_until_complete(loop.shutdown_asyncgens())
        loop.close()


async def _exchange(url: str, body: bytes, headers: Mapping[str, str]) -> ServiceAnswer:
    ours = {"User-Agent": f"Hyboria/{__version__}", "Accept-Encoding": "identity"}
    request = httpx.Request("POST", url, content=body, headers={**ours, **headers})
    # The bare transport knows nothing of redirects, cookies or the environment's proxies.
    async with httpx.AsyncHTTPTransport(verify=_tls()) as transport:
        response = await transport.handle_async_request(request)
        if response.is_success:  # a fault in the rest of the answer must not have it sent again
            return ServiceAnswer(response.status_code, b"", timedelta())
        kept = b""
        async for chunk in response.aiter_raw():
            kept += chunk
            if len(kept) >= LONGEST_ANSWER:
                break
    wait = _retry_after(response.headers.get("Retry-After", ""))
    return ServiceAnswer(response.status_code, kept[:LONGEST_ANSWER], wait)


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def _retry_after(header: str) -> timedelta:
    """It is a number of seconds, which may have a fraction, or a date."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", header):
        seconds = float(header)
    else:
        seconds = (parse_http_date_safe(header) or 0) - timezone.now().timestamp()
    return timedelta(seconds=min(max(seconds, 0), LONGEST_RETRY_AFTER.total_seconds()))
