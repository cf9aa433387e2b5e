from django.urls import path

from hyboria.push import app, views

app_name = "push"

urlpatterns = [
    path("manifest.webmanifest", app.manifest, name="manifest"),
    path("service-worker.js", app.service_worker, name="service_worker"),
    path("offline/", app.offline, name="offline"),
    path("notices/devices/", views.devices, name="devices"),
    path("notices/devices/add/", views.add, name="add"),
    path("notices/devices/choose/", views.choose, name="choose"),
    path("notices/devices/test/", views.send_test, name="test"),
    path("notices/devices/remove/", views.remove, name="remove"),
]
