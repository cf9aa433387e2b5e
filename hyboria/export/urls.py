from django.contrib import admin
from django.urls import path

from hyboria.export import views

app_name = "export"

urlpatterns = [
    path("games/<int:game_id>/export/", admin.site.admin_view(views.from_console), name="console"),
    path("games/<int:game_id>/record/export/", views.from_record, name="download"),
]
