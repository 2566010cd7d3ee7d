from django.contrib import admin
from django.contrib.auth.models import Group, User
from django.urls import include, path

from bot.miniapp.page import page
from games.accounts import signing_in
from games.accounts.admin import AccountAdmin

# Beside Telegram's groups, Django's permission groups would only confuse.
admin.site.unregister([Group, User])
admin.site.register(User, AccountAdmin)

urlpatterns = [
    path("", include("games.pages.urls")),
    path("app/", page),
    path("admin/enter/<slug:token>/", signing_in.enter),
    path("admin/", admin.site.urls),
]
