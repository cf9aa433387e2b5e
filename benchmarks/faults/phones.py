"""Each player's phone, behind a stand-in for a push service."""

from django.db.models import QuerySet

from benchmarks.faults.ledger import ShownPush
from games.accounts.sessions import SessionStore
from games.models import Notice, User
from hyboria.push.devices import add_device, read_subscription
from hyboria.push.models import QueuedPush
from tests.support.outbound import ServiceStandIn
from tests.support.push import Phone


class PlayersPhone:
    def __init__(self, service: ServiceStandIn, user: User, session: str) -> None:
        self.service, self.path = service, f"/push/{user.pk}"
        self.phone = Phone(service.url(self.path))
        device = read_subscription(self.phone.endpoint, **self.phone.keys)
        add_device(user, SessionStore(session), device)

    def shown(self) -> list[ShownPush]:
        """A service drops a post whose sender was killed half way through it."""
        messages = (
            self.phone.read(post)
            for post in self.service.received
            if post.path == self.path and post.headers["Content-Length"] == str(len(post.body))
        )
        return [ShownPush(each["tag"], each["body"]) for each in messages]


def unsent_pushes() -> QuerySet[QueuedPush]:
    return QueuedPush.objects.filter(due_at__isnull=False)


def all_are_pushed() -> bool:
    return not (Notice.objects.filter(awaits_push=True).exists() or unsent_pushes().exists())
