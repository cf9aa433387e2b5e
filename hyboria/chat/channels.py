"""What a game's organiser or GM can do with its channel."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Max
from django.http import Http404, HttpRequest
from django.views.decorators.debug import sensitive_variables

from games import log
from games.access import games_managed_by
from games.accounts.limits import Limit
from games.models import Act, Game, User
from games.organiser.office import lock_office
from games.refusal import Refusal
from hyboria.chat.gathering import new_post
from hyboria.chat.models import ChatChannel
from hyboria.outbound.guard import ServiceKind, check_address

TEST_POSTS = Limit("test posts", 20, timedelta(hours=1))
GREETING = "This channel will get the game’s public news and deadlines."
TEST = "This is a test. The game’s public news and deadlines are posted here."


def game_run_by(request: HttpRequest, game_id: int) -> Game:
    organised = Game.objects.filter(organiser=request.user.pk or 0)
    games = (organised | games_managed_by(request.user)).filter(pk=game_id, solo=False)
    if game := games.first():
        return game
    raise Http404("You do not run this game.")


@sensitive_variables()
@transaction.atomic
def connect(game: Game, address: str, actor: User) -> None:
    """The channel is greeted, and told only of what happens from now on."""
    destination = check_address(address.strip(), ServiceKind.CHAT)
    during = lock_office(game)
    if Game.objects.get(pk=game.pk).is_finished:
        raise Refusal("This game is over.")
    ChatChannel.objects.filter(game=game, address="").delete()
    if ChatChannel.objects.filter(game=game).exists():
        raise Refusal("This game already posts to a channel. Remove that one first.")
    channel = ChatChannel.objects.create(
        game=game,
        address=destination.address.url,
        service=destination.service,
        last_act=game.acts.aggregate(last=Max("pk", default=0))["last"],
        last_chronicle=game.chronicles.aggregate(last=Max("pk", default=0))["last"],
    )
    _say(channel, GREETING)
    log.record(during, actor, Act.Kind.OPTIONS, "The game’s public news now goes to a channel.")


@transaction.atomic
def send_test(game: Game) -> None:
    lock_office(game)
    channel = ChatChannel.objects.filter(game=game).exclude(address="").first()
    if channel is None:
        raise Refusal("This game posts to no channel. Give it a webhook’s address first.")
    _say(channel, TEST)


@transaction.atomic
def disconnect(game: Game, shown: int | None, actor: User) -> None:
    """Forget the address, and whatever is waiting. `shown` is the channel that the actor saw."""
    during = lock_office(game)
    channel = ChatChannel.objects.filter(game=game).first()
    if channel is None:
        return
    if shown not in (None, channel.pk):
        raise Refusal("The channel was changed while the page was open. It now stands as below.")
    channel.delete()
    log.record(during, actor, Act.Kind.OPTIONS, "The game’s news no longer goes to a channel.")


def _say(channel: ChatChannel, text: str) -> None:
    post, game = new_post(channel, text), channel.game
    if game.status == Game.Status.RUNNING:
        turn = game.current_turn()
        post.open_turn, post.deadline = turn.number, turn.deadline
    post.save()
