from django.urls import path

from hyboria.manual import views

app_name = "manual"

urlpatterns = [
    path("", views.index, name="index"),
    path("search/", views.find, name="search"),
    path("orders/<slug:kind>/", views.order, name="order"),
    path("<slug:slug>/", views.chapter, name="chapter"),
]
