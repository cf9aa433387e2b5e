import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.mail.html_text import text_of_html
from games.mail.incoming import MOST_BYTES, TANGLED, TOO_BIG, read_message
from tests.support.mail import message

ORDER = "WEST-1 Protect Province 3 (Élan)"


def texts(mail):
    return [text.strip() for text in read_message(bytes(mail)).texts]


def by_hand(headers, body):
    return b"From: west@example.test\r\n" + headers.encode() + b"\r\n\r\n" + body


def with_everything():
    mail = message(ORDER, Subject="Ördres", Date="Fri, 25 Dec 2026 06:00:00 +0100")
    mail.add_alternative("<p>The same, in <b>HTML</b></p>", subtype="html")
    mail.add_attachment(b"\x89PNG", maintype="image", subtype="png", filename="seal.png")
    mail.add_attachment(message("Somebody else's orders"))
    mail.add_attachment(
        "IA-1 Move".encode("utf-16"), "application", "octet-stream", filename="turn.txt"
    )
    return mail


@pytest.mark.parametrize(
    ("label", "codec"),
    [
        *((name, name) for name in ("utf-8", "utf-16", "utf-7", "macintosh", "gb18030", "cp037")),
        ("us-ascii", "utf-8"),
        ("iso-8859-1", "utf-8"),
        ("utf-8", "cp1252"),
        ("x-unheard-of", "cp1252"),
        ("base64", "utf-8"),
        ("utf-8", "utf-8-sig"),
    ],
)
def test_any_charset_is_read_even_under_the_wrong_label(label, codec):
    raw = by_hand(f"Content-Type: text/plain; charset={label}", ORDER.encode(codec))
    assert texts(raw) == [ORDER]


def test_of_a_multipart_message_the_plain_body_and_attached_texts_are_read():
    assert texts(with_everything()) == [ORDER, "IA-1 Move"]


def test_html_stands_in_for_an_empty_plain_part():
    mail = message(" ")
    mail.add_alternative(f"<div>{ORDER}</div>", subtype="html")
    assert texts(mail) == [ORDER]


def test_html_is_read_line_for_line():
    html = """<head><title>T</title><style>p {}</style></head><div>WEST-1&nbsp;<b>Act</b>ively
    Rule<br>IA-1 Move to <s>4</s> 3</div><table><tr><td>1-5</td><td>Join IA-1</td></tr></table>
    <pre>one\ntwo</pre><blockquote><p>old</blockquote>new<div id="divRplyFwdMsg">From</div>older"""
    assert text_of_html(html).split("\n") == [
        "WEST-1 Actively Rule",
        "IA-1 Move to 3",
        "1-5 Join IA-1",
        *("one", "two", "> old", "new", "> From", "> older"),
    ]


def test_lines_that_the_senders_program_wrapped_are_joined():
    raw = by_hand("Content-Type: text/plain; format=flowed", b"IA-1 Move to \r\nProvince 3\r\nNext")
    assert texts(raw) == ["IA-1 Move to Province 3\nNext"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "auto-replied"},
        {"Precedence": "Bulk"},
        {"List_Id": "<players.example.test>"},
        {"Return_Path": "<>"},
        {"X_Autoreply": "yes"},
        {"Subject": "Automatic reply: Your report"},
        {"sender": "MAILER-DAEMON@example.test"},
        {"sender": "no-reply@example.test"},
    ],
)
def test_machines_are_known(headers):
    assert read_message(bytes(message(ORDER, **headers))).automatic


def test_people_are_not_taken_for_machines():
    mail = message(ORDER, "Nora <nora@example.test>", Auto_Submitted="no", Subject="Re: Autumn")
    assert not read_message(bytes(mail)).automatic


def test_a_huge_or_endlessly_nested_message_keeps_its_sender_and_names_its_fault():
    nest = b"".join(
        b"Content-Type: multipart/mixed; boundary=%d\n\n--%d\n" % (n, n) for n in range(1200)
    )
    for raw, fault in (
        (by_hand("Subject: x", b"x" * MOST_BYTES), TOO_BIG),
        (b"From: west@example.test\n" + nest, TANGLED),
    ):
        read = read_message(raw)
        assert (read.sender, read.problem) == ("west@example.test", fault)


def assert_read_safely(raw):
    read = read_message(raw)
    assert (read.sender + read.message_id).isprintable()
    assert b"\0" not in "".join((read.subject, *read.texts)).encode()


SPLINTERS = [b"\0", b"\xff", b"\n", b"\n\n", b'"', b"=?utf-8?b?", b"?=", b"*0*=", b"*=x'y'%", b";"]
SPLINTERS += [b"(" * 600, b"<", b"9" * 30, b"\nContent-Transfer-Encoding: x-uuencode\n", b"--"]


def test_damaged_messages_never_raise():
    whole = with_everything()
    whole.set_boundary("outer"), whole.get_payload(0).set_boundary("inner")
    for each in whole.walk():
        del each["Message-ID"]
    seeds = [bytes(whole), by_hand("Content-Type: text/html; charset=utf-8", b"<p>a<br>&#0;</p>")]
    dice = random.Random(1)
    for _ in range(1500):
        raw = dice.choice(seeds)
        for _ in range(dice.randint(1, 6)):
            at = dice.randrange(len(raw))
            raw = raw[:at] + dice.choice(SPLINTERS) + raw[at + dice.choice((0, 0, 1, 9)) :]
        assert_read_safely(raw)


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(
    st.sampled_from([b"From: ", b"Subject: =?", b"Date: ", b"Content-Type: text/html; charset="]),
    st.binary(max_size=40),
    st.binary(max_size=100),
)
def test_noise_never_raises(header, value, body):
    assert_read_safely(header + value + b"\n\n" + body)
