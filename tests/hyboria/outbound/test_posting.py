from datetime import timedelta
from itertools import repeat
from time import sleep

import pytest
from django.utils import timezone
from django.utils.http import http_date

from hyboria.outbound import posting
from hyboria.outbound.guard import ServiceKind
from hyboria.outbound.posting import LONGEST_ANSWER, NoAnswerError
from tests.support.outbound import post_in_a_thread


def post_to(service):
    return post_in_a_thread(service.url("/hook?a=%2b"), ServiceKind.CHAT, b"word", {"TTL": "5"})


def test_a_post_arrives_as_given(stand_in):
    stand_in.answer(400, body=b"no_text")
    answer, (got,) = post_to(stand_in), stand_in.received
    assert (answer.status, answer.body) == (400, b"no_text")
    assert (got.path, got.body, got.headers["TTL"]) == ("/hook?a=%2b", b"word", "5")


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_no_redirect_is_followed_even_to_an_allowed_service(stand_in, new_stand_in, status):
    other = new_stand_in()
    stand_in.answer(status, {"Location": other.url()})
    assert post_to(stand_in).status == status
    assert not other.received


def test_the_environments_proxy_is_not_used(stand_in, new_stand_in, monkeypatch):
    proxy = new_stand_in()
    monkeypatch.setenv("http_proxy", proxy.origin)
    monkeypatch.setenv("no_proxy", "")
    post_to(stand_in)
    assert (len(stand_in.received), len(proxy.received)) == (1, 0)


def test_an_endless_answer_is_cut_short(stand_in):
    stand_in.answer(500, body=repeat(b"a" * 5000))
    assert len(post_to(stand_in).body) == LONGEST_ANSWER


def test_the_time_limit_covers_silence_and_an_answer_that_drips(stand_in, monkeypatch):
    monkeypatch.setattr(posting, "SECONDS_A_POST", 0.3)
    stand_in.answer(500, body=(sleep(0.05) or b"a" for _ in repeat(None)))
    with pytest.raises(NoAnswerError, match="Timeout"):
        post_to(stand_in)
    stand_in.hang()
    with pytest.raises(NoAnswerError, match="Timeout"):
        post_to(stand_in)


def test_a_broken_answer_is_none_and_the_error_holds_no_address(stand_in):
    stand_in.answer(500, {"Content-Length": "100"}, b"short")
    with pytest.raises(NoAnswerError, match=r"^RemoteProtocolError$"):
        post_to(stand_in)


def test_a_post_that_was_taken_counts_though_the_answer_breaks_off(stand_in):
    stand_in.answer(200, {"Content-Length": "100"}, b"short")
    assert post_to(stand_in).status == 200


def test_over_https_only_a_trusted_certificate_gets_the_post(
    stand_in, settings, tmp_path, monkeypatch
):
    certificate = stand_in.turn_to_https(tmp_path)
    settings.HYBORIA_SEND_TO = [stand_in.origin]
    monkeypatch.setattr(posting, "_tls", posting._tls.__wrapped__)
    with pytest.raises(NoAnswerError, match="ConnectError"):
        post_to(stand_in)
    assert not stand_in.received
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert post_to(stand_in).status == 201


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("7", 7), ("0.5", 0.5), ("-3", 0), ("9999999", 86400), ("nan", 0), ("soon", 0)],
)
def test_retry_after_in_seconds(stand_in, header, seconds):
    stand_in.answer(429, {"Retry-After": header})
    assert post_to(stand_in).retry_after == timedelta(seconds=seconds)


def test_retry_after_as_a_date(stand_in):
    stand_in.answer(503, {"Retry-After": http_date(timezone.now().timestamp() + 3600)})
    assert timedelta(minutes=50) < post_to(stand_in).retry_after <= timedelta(hours=1)
