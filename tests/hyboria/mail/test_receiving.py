import random
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from games.locking import mail_arrived_at
from games.models import Notice, Turn
from games.order_codes import code_for
from games.seating import seat_player
from hyboria.mail import receiving
from hyboria.mail.composing import outgoing_mail
from hyboria.mail.mailbox import collect
from hyboria.mail.models import Outgoing
from hyboria.mail.receiving import Outcome, receive
from orders.sheets import load_sheet
from orders.writing import OpenSheet
from tests.support.crown_games import start_crown_game
from tests.support.games import MARCH, OTHER_MARCH, account, player, run, seat, start, write
from tests.support.mail import ORDERS, message, subscribe
from tests.support.services import at_once
from tests.support.sheets import undo_last
from tests.support.written import read_orders

RULE = "WEST-1 Actively Rule"
STRANGER = "someone@example.test"


@pytest.fixture(autouse=True)
def _mail(settings):
    settings.HYBORIA_MAIL, settings.HYBORIA_ORDERS_ADDRESS = True, ORDERS


def code(game, kingdom="WEST"):
    return code_for(seat(game, kingdom), game.current_turn())


def signed(game, text, **options):
    return message(f"Authentication: {code(game)}\n\n{text}", **options)


def take(mail):
    return receive(bytes(mail))


def on_sheet(game):
    return sorted(map(str, load_sheet(seat(game, "WEST")).orders))


def canonical(*lines):
    return sorted(map(str, read_orders("\n".join(lines))))


def test_the_code_is_of_one_kingdom_and_turn_and_is_on_the_sheet(game, client):
    first = code(game)
    assert len(first) == 11 and first.isdecimal() and first == code(game) != code(game, "EAST")
    client.force_login(player(game, "WEST"))
    assert first in client.get(f"/games/{game.pk}/sheet/").text
    run(game)
    assert code(game) != first


def test_a_downloaded_sheet_carries_its_code_and_can_be_mailed_back(game, client):
    write(game, "WEST", MARCH)
    client.force_login(player(game, "WEST"))
    download = client.get(f"/games/{game.pk}/sheet/text/").text
    write(game, "WEST", RULE, ready=False)
    assert "marked ready" in take(message(download)).text.partition("\n")[0]
    assert on_sheet(game) == canonical(MARCH)


def test_with_no_mailbox_there_is_no_code(game, settings, client):
    settings.HYBORIA_ORDERS_ADDRESS = ""
    client.force_login(player(game, "WEST"))
    assert "Authentication" not in client.get(f"/games/{game.pk}/sheet/").text


def test_a_later_message_replaces_the_earlier_and_can_be_undone(game):
    take(signed(game, f"Hail,\n{RULE}\n{MARCH}\n\nRegards,\nValeria"))
    assert on_sheet(game) == canonical(RULE, MARCH)
    take(signed(game, OTHER_MARCH))
    assert on_sheet(game) == canonical(OTHER_MARCH)
    sheet = OpenSheet(seat(game, "WEST"))
    assert sheet.ready
    undo_last(sheet.working)
    assert sorted(map(str, sheet.working.orders)) == canonical(RULE, MARCH)


def test_of_two_messages_the_one_that_arrived_later_stands_whatever_their_dates(game):
    now, minute = timezone.now(), timedelta(minutes=1)
    with mail_arrived_at(now - 3 * minute):
        take(signed(game, RULE, Date=now + minute))
    with mail_arrived_at(now - minute):
        take(signed(game, MARCH, Date=now - 60 * minute))
    with mail_arrived_at(now - 2 * minute):
        assert "were not saved" in take(signed(game, OTHER_MARCH, Date=now)).text
    assert on_sheet(game) == canonical(MARCH)


@pytest.mark.parametrize("sender", ["west@example.test", STRANGER])
def test_a_mail_collected_after_a_save_on_the_site_is_given_back_whole(game, imap, sender):
    subscribe(player(game, "WEST"))
    imap.deliver(signed(game, MARCH, sender=sender), at=timezone.now() - timedelta(seconds=30))
    write(game, "WEST", RULE, ready=False)
    collect(receive)
    assert on_sheet(game) == canonical(RULE) and not load_sheet(seat(game, "WEST")).ready
    for told in (Outgoing.objects.get(), Notice.objects.get(kind=Notice.Kind.RECEIPT)):
        assert f"NOT saved:\n  {MARCH}" in told.text and RULE not in told.text


def test_pressing_ready_does_not_overtake_a_mail(game, client):
    write(game, "WEST", RULE, ready=False)
    arrived = timezone.now()
    client.force_login(player(game, "WEST"))
    client.post(f"/games/{game.pk}/sheet/save/", {"turn": 1, "revision": 1, "do": "ready"})
    assert load_sheet(seat(game, "WEST")).ready
    with mail_arrived_at(arrived):
        take(signed(game, MARCH))
    assert on_sheet(game) == canonical(MARCH)


def test_standing_commands_hold_unless_the_message_stands_them_down(game):
    write(game, "WEST", RULE)
    sheet = OpenSheet(seat(game, "WEST"))
    sheet.working.standing = {key: entry.order for key, entry in sheet.working.entries.items()}
    sheet.save()
    take(signed(game, MARCH))
    assert on_sheet(game) == canonical(RULE, MARCH)
    take(signed(game, f"WEST-1 (no orders)\n{MARCH}"))
    assert on_sheet(game) == canonical(MARCH)


FLAWED = f"{MARCH}\nWEST-1 Juggle Province 3\nWEST-99 Actively Rule"


@pytest.mark.parametrize(
    ("written", "given"),
    [
        (RULE, [RULE, "Donate 13"]),
        ("Donate 20", ["Donate 20"]),
        ("Donate 0", []),
        ("Rob the Temple", ["Rob the Temple"]),
    ],
)
def test_a_mailed_gift_is_repeated_until_a_message_speaks_of_the_temple(db, written, given):
    game = start_crown_game()
    take(signed(game, "Donate 13"))
    run(game)

    take(signed(game, written))

    assert on_sheet(game) == canonical(*given)
    assert load_sheet(seat(game, "WEST")).ready


def test_the_answer_lists_what_was_understood_and_what_was_not(game):
    subscribe(player(game, "WEST"))
    mail = signed(game, FLAWED)
    take(mail)
    answer = Outgoing.objects.get()
    assert (answer.to, answer.in_reply_to) == ("west@example.test", mail["Message-ID"])
    assert "Not understood:\n  WEST-1 Juggle Province 3\n" in answer.text
    assert "Understood, but refused:\n  WEST-99" in answer.text
    assert f"Understood:\n  {canonical(MARCH)[0]}" in answer.text
    saved = load_sheet(seat(game, "WEST"))
    assert saved.handed_in and not saved.ready
    assert Notice.objects.get(kind=Notice.Kind.RECEIPT).mail_due_at is None


def test_an_unconfirmed_sender_gets_no_secrets_and_the_player_is_told(game):
    take(signed(game, FLAWED, sender=STRANGER))
    answer, notice = Outgoing.objects.get().text, Notice.objects.get(kind=Notice.Kind.RECEIPT)
    reason = notice.text.partition("but refused:\n")[2].split("\n")[1].strip()
    assert reason and reason not in answer
    assert "Juggle" in answer and canonical(MARCH)[0] in answer
    assert notice.user == player(game, "WEST") and notice.mail_due_at


def test_orders_may_be_html_or_attached_and_the_code_quoted_or_in_the_subject(game):
    html = f"<div>{MARCH}</div><blockquote>{RULE}<br>Authentication: {code(game)}</blockquote>"
    take(message(html, subtype="html", charset="utf-16"))
    assert on_sheet(game) == canonical(MARCH)
    mail = message("Hello, here is my turn.", Subject=f"Orders {code(game)}")
    mail.add_attachment(RULE, filename="turn.txt")
    take(mail)
    assert on_sheet(game) == canonical(RULE)


@pytest.mark.parametrize("number", ["Mobile: 07700900461", "07700900461", "Tel 12025550143"])
def test_a_telephone_number_does_not_hide_the_quoted_code(game, number):
    take(message(f"{MARCH}\n\n-- \nZenobia\n{number}\n\n> Authentication:\n> {code(game)}"))
    assert on_sheet(game) == canonical(MARCH)


def test_a_typed_code_comes_first_and_of_quoted_ones_the_senders_own(game):
    subscribe(player(game, "WEST"))
    allys = f"> Authentication: {code(game, 'EAST')}"
    take(signed(game, f"{RULE}\n{allys}", sender=STRANGER))
    assert on_sheet(game) == canonical(RULE)
    take(message(f"{MARCH}\n{allys}\n>> Authentication: {code(game)}"))
    assert on_sheet(game) == canonical(MARCH)
    assert take(message(f"Code: 12345678901\n{RULE}\n{allys}")).outcome == Outcome.WRONG_CODE
    assert not load_sheet(seat(game, "EAST")).revision


@pytest.mark.parametrize(
    "headers",
    [
        {"X_Auto_Response_Suppress": "All"},
        {"Auto_Submitted": "auto-generated"},
        {"Precedence": "Bulk"},
        {"List_Id": "<players.example.test>"},
        {"List_Unsubscribe": "<mailto:stop@example.test>"},
        {"Subject": "Out of the office next week, so here are my orders"},
        {"sender": "no-reply@example.test"},
    ],
)
def test_mail_that_only_looks_automatic_counts_if_it_has_orders_and_a_true_code(game, headers):
    take(message(f"I am away.\n\n> Authentication: {code(game)}\n> {RULE}", **headers))
    assert not Outgoing.objects.exists()
    take(signed(game, MARCH, **headers))
    assert on_sheet(game) == canonical(MARCH) and Outgoing.objects.exists()


def test_a_word_of_thanks_does_not_wipe_the_sheet(game):
    write(game, "WEST", MARCH)
    result = take(message(f"Thanks!\n\n> Authentication: {code(game)}\n> {RULE}"))
    assert "nothing was changed" in result.text
    assert on_sheet(game) == canonical(MARCH)


def test_a_wrong_old_late_or_former_rulers_code_changes_nothing(game):
    old = signed(game, MARCH)
    run(game)
    assert "which has closed" in take(old).text
    assert "not the authentication code" in take(message(f"Code: 12345678901\n{MARCH}")).text
    assert "no authentication code" in take(message(MARCH)).text
    former = signed(game, MARCH)
    seat_player(game, "WEST", account("heir"), replace=True)
    refused = take(former)
    assert (refused.outcome, "replaced" in refused.text) == (Outcome.REFUSED, True)
    for heading in ("Orders for EAST, turn 2", "Turn 1", f"Game {game.pk + 1}"):
        assert "Mend the heading" in take(signed(game, f"{heading}\n{MARCH}")).text
    Turn.objects.filter(number=2).update(deadline=timezone.now())
    assert "deadline for turn 2 has passed" in take(signed(game, MARCH)).text
    assert on_sheet(game) == []
    assert Outgoing.objects.count() == 8


def guess(number, sender):
    return take(message(f"Authentication: {10**10 + number}\n{MARCH}", sender))


def test_guessing_is_limited_for_each_sender_and_for_all_but_locks_no_player_out(game, monkeypatch):
    monkeypatch.setattr(receiving, "GUESSES_BY_ALL", 10)
    west = subscribe(player(game, "WEST"))
    for number in range(5):
        guess(number, STRANGER)
    assert take(signed(game, MARCH, sender=STRANGER)).text == guess(6, STRANGER).text
    for number in range(5):
        guess(number, west.email)
    assert "Too many wrong codes" in take(signed(game, MARCH, sender="new@example.test")).text
    assert on_sheet(game) == []
    assert take(signed(game, MARCH)).outcome == Outcome.SAVED


def test_machines_and_spam_are_not_answered(game):
    take(signed(game, MARCH, Auto_Submitted="auto-replied"))
    take(signed(game, MARCH, sender=ORDERS))
    take(message("Cheap watches for you", STRANGER))
    assert on_sheet(game) == []
    assert not Outgoing.objects.exists()


def test_a_loop_with_an_unmarked_robot_dies_out(game):
    for _ in range(25):
        take(signed(game, "I am away."))
    assert Outgoing.objects.count() == 20


def test_a_message_seen_again_does_not_undo_later_work(game):
    raw = bytes(signed(game, MARCH))
    receive(raw)
    write(game, "WEST", RULE)
    assert receive(b"Received: by another road\n" + raw).outcome == Outcome.IGNORED
    assert (on_sheet(game), Outgoing.objects.count()) == (canonical(RULE), 1)


@pytest.mark.postgres
def test_a_message_seen_by_several_workers_at_once_acts_once():
    game = start()
    raw = bytes(signed(game, MARCH))
    results = at_once(*[lambda: receive(raw)] * 3)
    assert sorted(result.outcome for result in results) == ["ignored", "ignored", "saved"]
    assert (load_sheet(seat(game, "WEST")).revision, Outgoing.objects.count()) == (1, 1)


def test_the_command_takes_one_message_and_says_what_came_of_it(game, tmp_path, capsys):
    file = tmp_path / "turn.eml"
    file.write_bytes(bytes(signed(game, MARCH)))
    call_command("orders", "receive", str(file))
    assert "are saved" in capsys.readouterr().out
    assert on_sheet(game) == canonical(MARCH)
    file.write_bytes(b"\xff\x00 no message at all")
    with pytest.raises(CommandError, match="Nothing was changed"):
        call_command("orders", "receive", str(file))


def test_damaged_mail_with_a_true_code_never_raises(game):
    whole = bytes(signed(game, f"{FLAWED}\nÉlan", Message_ID="<1@t>", Subject=code(game)))
    splinters = [b"\0", b"\xff", b"\n", b"\r", b"\x1b", b"9" * 40, b"-", b'"', b"=?", b"\n> "]
    dice, outcomes = random.Random(1), set()
    for _ in range(60):
        raw = whole
        for at in dice.sample(range(len(whole)), 3):
            raw = raw[:at] + dice.choice(splinters) + raw[at:]
        outcomes.add(receive(raw).outcome)
    assert {Outcome.SAVED, Outcome.REFUSED} <= outcomes
    assert all(outgoing_mail(answer).message().as_bytes() for answer in Outgoing.objects.all())
