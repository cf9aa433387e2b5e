"""Account pages. They have no namespace, because allauth looks for them by these names."""

from allauth.account import views as allauth
from django.urls import path, re_path
from django.views.generic import RedirectView

from games.accounts import holiday_page, views

urlpatterns = [
    path("", views.account, name="account"),
    path("holiday/", holiday_page.holiday, name="holiday"),
    path("holiday/end/", holiday_page.end, name="end_holiday"),
    path("keep/", views.keep_account, name="keep_account"),
    path("delete/", views.delete, name="delete_account"),
    path("signup/", views.sign_up, name="account_signup"),
    path("login/", views.sign_in, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("password/change/", allauth.password_change, name="account_change_password"),
    path(
        "password/set/",
        RedirectView.as_view(pattern_name="keep_account"),
        name="account_set_password",
    ),
    path("password/reset/", views.PasswordResetView.as_view(), name="account_reset_password"),
    path("password/reset/sent/", allauth.password_reset_done, name="account_reset_password_done"),
    path(
        "password/reset/done/",
        RedirectView.as_view(pattern_name="account_login"),
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        views.NewPasswordView.as_view(),
        name="account_reset_password_from_key",
    ),
]
