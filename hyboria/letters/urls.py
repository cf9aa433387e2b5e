from django.urls import path

from hyboria.letters import group_views, views

app_name = "games"  # stored notices name these routes

LETTERS = "games/<int:game_id>/letters/"

urlpatterns = [
    path(LETTERS, views.index, name="letters"),
    path(f"{LETTERS}herald/", views.thread, name="herald"),
    path(f"{LETTERS}reported/", views.complaints, name="complaints"),
    path(f"{LETTERS}with/<slug:kingdom>/", views.thread, name="correspondence"),
    path(f"{LETTERS}with/<slug:kingdom>/block/", views.block, name="block"),
    path(f"{LETTERS}group/", group_views.choose, name="choose-group"),
    path(f"{LETTERS}group/<slug:kingdoms>/", group_views.thread, name="group"),
    path(f"{LETTERS}<int:letter_id>/enclosure/", views.enclosure, name="enclosure"),
    path(f"{LETTERS}<int:letter_id>/report/", views.complain, name="complain"),
]
