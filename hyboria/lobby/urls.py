from django.urls import path

from hyboria.lobby import calendar, game_page, home, lists, new_world, own_data, seats, votes
from hyboria.lobby.organiser.new_game import new_game
from hyboria.lobby.organiser.views import use_control
from hyboria.lobby.sandboxes import game_sandbox

app_name = "lobby"

DRAWN = "new-world/<int:size>/<slug:seed>/"

world_pages = [
    path("", home.home, name="home"),
    path("play/", home.play, name="play"),
    path("new-world/", new_world.choose_size, name="new_world"),
    path(DRAWN, new_world.drawn_world, name="drawn_world"),
    path(f"{DRAWN}kingdoms/<str:code>/", new_world.drawn_kingdom, name="drawn_kingdom"),
    path(f"{DRAWN}land/<slug:digest>.svg", new_world.land, name="drawn_land"),
]

urlpatterns = [
    *world_pages,
    path("games/", lists.lobby, name="games"),
    path("games/mine/", lists.my_games, name="my_games"),
    path("games/new/", new_game, name="friends"),
    path("games/<int:game_id>/", game_page.game_page, name="game"),
    path("games/<int:game_id>/sandbox/", game_sandbox, name="sandbox"),
    path("games/<int:game_id>/seat/take/", seats.take, name="take"),
    path("games/<int:game_id>/seat/wishes/", seats.wish, name="wish"),
    path("games/<int:game_id>/seat/standby/", seats.stand_by, name="stand_by"),
    path("games/<int:game_id>/seat/withdraw/", seats.withdraw, name="withdraw"),
    path("games/<int:game_id>/seat/away/", seats.away, name="away"),
    path("games/<int:game_id>/seat/back/", seats.back, name="back"),
    path("games/<int:game_id>/seat/resign/", seats.resign, name="resign"),
    path("games/<int:game_id>/votes/", votes.votes, name="votes"),
    path("games/<int:game_id>/votes/<int:vote_id>/", votes.answer, name="answer_vote"),
    path("games/<int:game_id>/organise/<slug:slug>/", use_control, name="organise"),
    path("join/<slug:invitation>/", game_page.invited, name="invitation"),
    path("calendar/", calendar.renew, name="renew_calendar"),
    path("calendar/<slug:key>.ics", calendar.feed, name="calendar"),
    path("accounts/data/", own_data.download, name="my_data"),
]
