from django.urls import URLPattern

app_name = "kingdoms"

urlpatterns: list[URLPattern] = []
