"""Settings, all drawn from the environment. docs/hosting.md lists the variables."""

import django_stubs_ext
from django.utils.functional import SimpleLazyObject

from hyboria import environment
from hyboria.mail.configuration import mailbox_settings
from hyboria.outbound.origins import listed_origins

# Lets annotations such as `ModelAdmin[Game]` be evaluated.
django_stubs_ext.monkeypatch()

DATA_DIR = environment.data_folder()
WORLDS_DIR = DATA_DIR / "worlds"  # the scenario folders that the host adds
DEBUG = environment.switch("HYBORIA_DEBUG", False)
# Lazy, so that a command which signs nothing leaves no data folder behind.
SECRET_KEY = SimpleLazyObject(lambda: environment.secret_key(DATA_DIR))

OUR_APPS = ["hyboria", "turns", "orders", "kingdoms", "battles", "games"]
INSTALLED_APPS = [
    *OUR_APPS,
    "hyboria.api",
    "hyboria.chat",
    "hyboria.mail",
    "hyboria.push",
    "games.letters",
    "games.submissions",
    "games.votes",
    "hyboria.admin_config.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "hyboria.security.content_security_policy",
    "hyboria.security.refuse_odd_addresses",
    "hyboria.static_files.StaticFilesMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "hyboria.live.middleware.IdlePollMiddleware",
    "games.submissions.middleware.SubmissionMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "hyboria.push.devices.follow_session",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "games.accounts.local_time.LocalTimeMiddleware",
    "games.accounts.limits.LimitMiddleware",
    "hyboria.live.middleware.LiveMiddleware",
    "hyboria.worded_requests.WordsMiddleware",
]

ROOT_URLCONF = "hyboria.urls"
WSGI_APPLICATION = "hyboria.wsgi.application"

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"

# Storage

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CACHES = {
    # Rate limits and locks: every process shares them, and the web server never needs Redis.
    "default": {
        "BACKEND": "hyboria.cache.Cache",
        "LOCATION": "hyboria_cache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    },
}

# The site's address

_address = environment.site_address()
_https = _address is not None and _address.scheme == "https"

HYBORIA_URL_IS_SET = _address is not None
# Where links in mail point. It has no trailing slash.
SITE_URL = _address.geturl() if _address else "http://127.0.0.1:8000"
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if _address:
    ALLOWED_HOSTS.append(_address.netloc.removesuffix(f":{_address.port}"))
    CSRF_TRUSTED_ORIGINS = [SITE_URL]

SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _https else None
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0
ALLAUTH_TRUSTED_PROXY_COUNT = environment.count("HYBORIA_PROXIES", 1 if _https else 0)
# HSTS for subdomains and preloading bind the host's whole domain, which is not ours to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# A great kingdom's sheet, with 500 declarations, has thousands of fields.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

# Pages

_LOADERS = [
    "kingdoms.worded_templates.WordedLoader",
    "django.template.loaders.app_directories.Loader",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [environment.ASSETS / "templates"],
        "OPTIONS": {
            "loaders": [("django.template.loaders.cached.Loader", _LOADERS)],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "hyboria.pages.site_features",
            ],
            "builtins": ["games.submissions.tags", "kingdoms.worded_templates"],
        },
    }
]
FORM_RENDERER = "hyboria.pages.FormRenderer"
CSRF_FAILURE_VIEW = "games.submissions.unsent.csrf_failure"

# Static files are served from where they lie, so there is no collectstatic step.
STATIC_URL = "/static/"
STATICFILES_DIRS = [environment.ASSETS / "static"] if environment.IN_CHECKOUT else []
WHITENOISE_USE_FINDERS = True
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "hyboria.static_files.VersionedStorage"},
}

# Turns. With no broker, `hyboria serve` runs them in processes of its own.

CELERY_BROKER_URL = environment.text("CELERY_BROKER_URL")
HYBORIA_HOSTED = bool(CELERY_BROKER_URL)

# Mail

HYBORIA_MAIL = bool(environment.text("EMAIL_URL"))
globals().update(environment.mail())
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = SERVER_EMAIL = environment.text(
    "HYBORIA_MAIL_FROM", f"Hyboria <hyboria@{_address.hostname if _address else 'localhost'}>"
)
HYBORIA_MAILBOX, HYBORIA_ORDERS_ADDRESS = mailbox_settings()

# Push and chat services beyond the known ones.
HYBORIA_SEND_TO = listed_origins(environment.text("HYBORIA_SEND_TO"))

# Accounts

AUTH_USER_MODEL = "games.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
# Longer than the slowest game's turn; a guest has no other key to their game.
SESSION_COOKIE_AGE = 180 * 24 * 3600
SESSION_ENGINE = "games.accounts.sessions"

HYBORIA_SIGNUP = environment.switch("HYBORIA_SIGNUP", True)
HYBORIA_GAMES_EACH = environment.count("HYBORIA_GAMES_EACH", 3)
HYBORIA_GUESTS = environment.switch("HYBORIA_GUESTS", not HYBORIA_HOSTED)
HYBORIA_TIDY_GAMES = environment.switch("HYBORIA_TIDY_GAMES", True)

ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
# An address is only somewhere to send notices: it names nobody, and a household may share one.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Hyboria] "
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_USERNAME_VALIDATORS = "games.usernames.VALIDATORS"
ACCOUNT_ADAPTER = "games.accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "games.accounts.forms.SignInForm",
    "signup": "games.accounts.forms.SignUpForm",
    "change_password": "hyboria.api.password_forms.ChangePasswordForm",
    "reset_password_from_key": "hyboria.api.password_forms.ResetPasswordForm",
}
# Room for a whole table of players behind one router.
ACCOUNT_RATE_LIMITS = {"signup": "20/m/ip,100/d/ip", "reset_password": "20/m/ip,5/h/key"}

# The API

# `hyboria.api.endpoint.Endpoint` sets the rest.
REST_FRAMEWORK = {"DEFAULT_SCHEMA_CLASS": "hyboria.api.schema.ContractSchema"}
SPECTACULAR_SETTINGS = {
    "TITLE": "Hyboria",
    "DESCRIPTION": "Play by program. The guide is at /manual/api/.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
}

# Everything is logged to standard error, where Docker and systemd look for it.

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
