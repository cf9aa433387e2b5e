"""How many letters and proclamations await a ruler.

The count stands on every page of a game, so it is SQL: the ORM is several times slower at it.
A test holds it equal to what `Postbag` finds.
"""

from django.db import connection

from games.models import Seat

# Counted apart, each uses an index; as one condition they would search every game's letters.
COUNT = """
SELECT
    (SELECT COUNT(*) FROM letters_letter WHERE recipient_id = reader.id AND read_at IS NULL)
    + (
        SELECT COUNT(*) FROM letters_letter
        WHERE recipient_id IS NULL
        AND sender_id IN (
            SELECT crier.id FROM games_tenure crier
            JOIN games_seat seat ON seat.id = crier.seat_id
            WHERE seat.game_id = %(game)s AND crier.id <> reader.id
        )
        AND sender_id NOT IN (SELECT blocked_id FROM letters_block WHERE blocker_id = reader.id)
        AND id > COALESCE(writer.board_read_to, 0)
        AND NOT struck
    )
FROM games_tenure reader
LEFT JOIN letters_writer writer ON writer.tenure_id = reader.id
WHERE reader.seat_id = %(seat)s AND reader.player_id = %(player)s AND reader.ended_at IS NULL
"""


def count_unread(seat: Seat) -> int:
    with connection.cursor() as cursor:
        cursor.execute(COUNT, {"game": seat.game_id, "seat": seat.pk, "player": seat.player_id})
        row = cursor.fetchone()
    return int(row[0]) if row else 0
