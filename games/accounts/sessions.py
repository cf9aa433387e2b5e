"""Database sessions that do not expire when the system's clock is wrongly set ahead."""

from typing import Any

from django.contrib.sessions.backends import db

from games.clock import witnessed_now


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        """Django has the browser drop the cookie of a session that has run out: a guest's key."""
        key = self.session_key
        if (data := super().load()) or key is None:
            return data
        kept = self.model.objects.filter(session_key=key, expire_date__gt=witnessed_now()).first()
        if kept is None:
            return {}
        self._session_key = key
        return self.decode(kept.session_data)

    @classmethod
    def read_many(cls, keys: list[str]) -> dict[str, dict[str, Any]]:
        """What each of these sessions holds, less those that have ended."""
        rows = cls.get_model_class().objects.filter(pk__in=keys, expire_date__gt=witnessed_now())
        return {row.session_key: cls().decode(row.session_data) for row in rows}

    @classmethod
    def clear_expired(cls) -> None:
        cls.get_model_class().objects.filter(expire_date__lt=witnessed_now()).delete()
