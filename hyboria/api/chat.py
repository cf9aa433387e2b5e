"""The Discord or Slack channel to which a game posts, for its organiser or GM."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct
from rest_framework.request import Request

from games.models import Game
from hyboria.api.endpoint import Endpoint, RequestBody, operation
from hyboria.chat import channels
from hyboria.chat.models import ChatChannel


class ChannelState(Struct):
    service: Annotated[str | None, Meta(description="Null if there is no channel.")] = None
    posting: bool = False
    posted_at: datetime | None = None
    overdue: Annotated[int, Meta(description="Posts that wait for a failing service.")] = 0
    trouble: str = ""


class WebhookToConnect(RequestBody):
    address: Annotated[str, Meta(description="The webhook's. It is never given back.")]


class GameChannel(Endpoint):
    @operation("getChannel")
    def get(self, request: Request, game_id: int) -> ChannelState:
        """Whether the game posts its public news to a channel, and how that is going."""
        return _state(channels.game_run_by(request, game_id))

    @operation("connectChannel")
    def put(self, request: Request, game_id: int, body: WebhookToConnect) -> ChannelState:
        """Post to a Discord or Slack webhook from now on."""
        game = channels.game_run_by(request, game_id)
        channels.TEST_POSTS.spend(request)
        channels.connect(game, body.address, request.user)
        return _state(game)

    @operation("testChannel")
    def post(self, request: Request, game_id: int) -> ChannelState:
        """Queue a test post."""
        game = channels.game_run_by(request, game_id)
        channels.TEST_POSTS.spend(request)
        channels.send_test(game)
        return _state(game)

    @operation("removeChannel")
    def delete(self, request: Request, game_id: int) -> ChannelState:
        """Stop posting, and forget the address."""
        channels.disconnect(channels.game_run_by(request, game_id), None, request.user)
        return ChannelState()


def _state(game: Game) -> ChannelState:
    channel = ChatChannel.objects.filter(game=game).first()
    if channel is None:
        return ChannelState()
    return ChannelState(
        service=channel.service,
        posting=not channel.is_stopped,
        posted_at=channel.posted_at,
        overdue=channel.overdue,
        trouble=channel.get_trouble_display(),
    )
