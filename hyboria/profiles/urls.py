from django.urls import path

from hyboria.profiles import views

app_name = "profiles"

# By name, since numbers would list every account. Without the @, a browser would take the
# name ".." for a step up the path.
urlpatterns = [path("players/@<path:name>/", views.profile_page, name="profile")]
