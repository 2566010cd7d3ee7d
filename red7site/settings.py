import zoneinfo
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from red7site.environment import read_environment
from red7site.languages import languages_in

ENVIRONMENT = read_environment()
# The system's zones come first otherwise, and can be years behind the tzdata that we declare.
zoneinfo.reset_tzpath([])
zoneinfo.ZoneInfo.clear_cache()

DEBUG = False
SECRET_KEY = ENVIRONMENT.secret_key
DATABASES = {"default": ENVIRONMENT.database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
ROOT_URLCONF = "red7site.urls"
LANGUAGE_CODE = "en"
LOCALE_PATHS = [Path(__file__).parent / "locale"]
LANGUAGES = languages_in(LOCALE_PATHS[0])
TIME_ZONE = "UTC"
OPERATORS = ENVIRONMENT.operators
PRIVATE = ENVIRONMENT.private and not ENVIRONMENT.playground
BACKUPS = ENVIRONMENT.backups
PLAYGROUND = ENVIRONMENT.playground
HOUSE_RULES = ENVIRONMENT.house_rules

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", ENVIRONMENT.host]
if ENVIRONMENT.public_url:
    _public = urlsplit(ENVIRONMENT.public_url)
    ALLOWED_HOSTS.append(_public.hostname or "")
    CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc}"]
    if _public.scheme == "https":
        # The web server takes the scheme and the client's address from RED7_PROXIES alone.
        SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
        SECURE_SSL_HOST = _public.netloc
        SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
        # These ask for HSTS on every subdomain and in browsers' preload lists. That would bind
        # sites that are not ours, for years, so it is left to the domain's owner and the proxy.
        SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "red7site",
    "bot",
    "bot.miniapp",
    "games.pages",
    "games.red7.web",
    "games.words.web",
    "games.accounts",
    "games.talk",
    "games.leagues",
    "games.matches",
    "games.players",
    "games.notices",
    "axes",
    "red7site.admin_site.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
# Anyone can come by an account of their own, so signing in to one must not clear the count.
AXES_RESET_ON_SUCCESS = False
AXES_CLIENT_IP_CALLABLE = "red7site.throttle.client"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = AXES_VERBOSE = False

# Static files are served from the installed packages, so there is no step that collects them.
STATIC_URL = "/static/"
SERVESTATIC_USE_FINDERS = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacted": {"()": "red7site.logs.Redacting", "secret": ENVIRONMENT.token}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "redacted"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "red7": {"level": "INFO"},
        "django": {"handlers": [], "level": "ERROR"},
        # It would log the whole of a proxy's error page, which can quote the message sent.
        "telegram": {"level": "CRITICAL"},
    },
}
