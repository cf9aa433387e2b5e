"""The receipt accounts for every line and part of a message, and for what it replaced."""

from textwrap import fill

import pytest
from django.utils import timezone

from games.locking import mail_arrived_at
from games.models import Notice
from games.order_codes import code_for
from hyboria.mail.receiving import receive
from hyboria.mail.rounds import make_round
from orders.sheets import load_sheet, set_ready
from tests.support.games import MARCH, OTHER_MARCH, player, run, seat, write
from tests.support.mail import ORDERS, message, subscribe

RULE, ADVENTURE = "WEST-1 Actively Rule", "WEST-2 Adventure"
OUTLOOK = f"{'_' * 32}\nFrom: Hyboria <gm@hyboria.test>\nSent: Friday\nTo: West\nSubject: Orders"
SENDERS = pytest.mark.parametrize("sender", ["west@example.test", "someone@example.test"])


@pytest.fixture(autouse=True)
def _mail(settings, game):
    settings.HYBORIA_MAIL, settings.HYBORIA_ORDERS_ADDRESS = True, ORDERS
    subscribe(player(game, "WEST"))


@pytest.fixture
def signature(game):
    return f"Authentication: {code_for(seat(game, 'WEST'), game.current_turn())}"


def answer(mail):
    return receive(bytes(mail)).text


def sheet(game):
    saved = load_sheet(seat(game, "WEST"))
    return {str(order) for order in saved.orders}, saved.ready


def listed(text, heading):
    return text.partition(f"\n{heading}:\n")[2].partition("\n\n")[0]


@SENDERS
def test_every_line_is_accounted_for(game, signature, sender):
    lines = ["Hello there,", signature, "WEST-1 Activly Rule", "Zzz 12 qqq", "# a thought"]
    lines += [f"<s>{ADVENTURE}</s>", MARCH, "", "Regards,", "Zenobia", "&gt; one", "&gt; two"]
    text = answer(message("<br>".join(lines), sender, subtype="html"))
    assert "Zzz 12 qqq" in listed(text, "Not understood")
    assert "Activly" in listed(text, "Please check")
    assert listed(text, "Struck out, and so left out") == f"  {ADVENTURE}"
    assert listed(text, "Passed over, as no order").split("\n  ") == [
        *("  Hello there,", "# a thought", "Regards,", "Zenobia"),
        "(2 quoted lines, from “one”)",
    ]
    assert sheet(game) == ({RULE, MARCH}, False)


@SENDERS
def test_the_player_alone_is_told_what_a_mail_took_off_or_changed(game, signature, sender):
    write(game, "WEST", f"{RULE}\n{ADVENTURE}\n{MARCH}")
    text = answer(message(f"{signature}\n{RULE}\n{OTHER_MARCH}", sender))
    notice = Notice.objects.get(kind=Notice.Kind.RECEIPT).text
    assert listed(notice, "Taken off the sheet") == f"  {ADVENTURE}"
    assert listed(notice, "Changed on the sheet").split() == f"{MARCH} is now {OTHER_MARCH}".split()
    trusted = sender.startswith("west")
    assert (ADVENTURE in text, MARCH in text) == (trusted, trusted)


def test_an_answer_to_a_receipt_brings_back_no_order(game, signature):
    first = answer(message(f"{signature}\n{MARCH}\n{ADVENTURE}"))
    answer(message(f"{signature}\n{OTHER_MARCH}\n\n{OUTLOOK}\n\n{first}"))
    assert sheet(game) == ({OTHER_MARCH}, True)


def test_an_answer_to_the_report_needs_no_code_of_its_own(game, mailoutbox):
    run(game), make_round()
    answer(message(f"{MARCH}\n\n{OUTLOOK}\n\n{mailoutbox[-1].body}"))
    assert sheet(game) == ({MARCH}, True)


def test_a_long_form_is_read_from_the_html_and_printed_in_short_lines(game, signature):
    form = "Invasion of 4: Armies IA-1; Commander WEST-1; Battle Open Field; Terrain HI"
    mail = message(f"{signature}\n{fill(form, 72)}")
    mail.add_alternative(f"{signature}<br>{form}", subtype="html")
    text = answer(mail)
    assert sheet(game)[0] == {form}
    assert "\n    Battle Open Field\n    Terrain HI\n" in text


def test_a_body_that_a_picture_splits_is_read_whole(game, signature):
    mail = message(f"{signature}\n{RULE}")
    mail.add_attachment(b"GIF", "image", "gif", disposition="inline", filename="map.gif")
    mail.add_attachment(MARCH, disposition="inline")
    assert "(1 picture)" in answer(mail)
    assert sheet(game) == ({RULE, MARCH}, True)


@pytest.mark.parametrize(
    ("data", "kind", "name"),
    [
        (b"%PDF", "application/pdf", "rest.pdf"),
        (b"JFIF", "image/jpeg", "sheet.jpg"),
        (bytes(range(256)), "application/octet-stream", "noise.txt"),
        (ADVENTURE.encode(), "text/plain", "more.txt"),
        (b"Raid 4\n" * 50_000, "text/plain", "huge.txt"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_part_that_was_not_read_is_named_and_the_sheet_is_not_ready(
    game, signature, data, kind, name
):
    mail = message(f"{signature}\n{MARCH}")
    mail.add_attachment(data, *kind.split("/"), filename=name)
    assert name in listed(answer(mail), "Not read")
    assert sheet(game) == ({MARCH}, False)


@pytest.mark.parametrize(("note", "ready"), [("Hello,", True), ("WEST-2 Juggle Province 3", False)])
def test_the_note_that_covers_an_attachment_is_accounted_for(game, signature, note, ready):
    mail = message(f"{note}\n{signature}")
    mail.add_attachment(RULE, filename="turn.txt")
    mail.add_attachment(b"---", "application", "pgp-signature", filename="signature.asc")
    assert note in answer(mail)
    assert sheet(game) == ({RULE}, ready)


def test_a_message_forwarded_as_an_attachment_gives_only_its_code(game, signature):
    mail = message(MARCH)
    mail.add_attachment(message(f"{signature}\n{ADVENTURE}"))
    answer(mail)
    assert sheet(game) == ({MARCH}, True)


def test_a_passage_that_may_be_no_quotation_keeps_the_sheet_from_being_ready(game, signature):
    html = f"{signature}<br>{RULE}<blockquote>{ADVENTURE}</blockquote>"
    assert ADVENTURE in listed(answer(message(html, subtype="html")), "Not read")
    assert sheet(game) == ({RULE}, False)


def test_a_code_alone_under_the_writer_s_name_is_taken(game, signature):
    answer(message(f"{RULE}\n\nThanks,\nWest\n{signature.split()[-1]}"))
    assert sheet(game) == ({RULE}, True)


def test_a_mail_collected_late_does_not_undo_a_later_not_ready(game, signature):
    write(game, "WEST", MARCH)
    arrived = timezone.now()
    set_ready(seat(game, "WEST"), 1, False)
    with mail_arrived_at(arrived):
        assert "since left the sheet not ready" in answer(message(f"{signature}\n{RULE}"))
    assert sheet(game) == ({RULE}, False)


def test_a_wrapped_offer_is_saved_whole(game, signature):
    offer = (
        "Offer EAST: truce for 4 turns, keep out of 5 for 6 turns, Good gift in return for alliance"
    )
    answer(message(f"{signature}\n{fill(offer, 68)}\n{RULE}", "west@example.test"))
    assert sheet(game) == ({offer, RULE}, True)


@SENDERS
def test_only_the_players_own_address_is_reminded_of_a_promise(game, sender):
    write(game, "EAST", "Offer WEST: nothing in return for Good gift")
    run(game)
    code = code_for(seat(game, "WEST"), game.current_turn())
    text = answer(message(f"Authentication: {code}\nAccept EAST", sender))
    assert ("Good Gift to EAST" in text) == (sender == "west@example.test")
