from django.contrib import admin
from django.contrib.auth.models import Group
from django.urls import include, path
from django.utils.translation import gettext_lazy as _

from games.accounts import signing_in

admin.site.site_header = admin.site.site_title = "Red7"
admin.site.index_title = _("Needs attention")
admin.site.site_url = None
admin.site.enable_nav_sidebar = False  # the standings need its room
# Beside Telegram's groups, Django's permission groups would only confuse.
admin.site.unregister(Group)

urlpatterns = [
    path("", include("games.pages.urls")),
    path("admin/enter/<slug:token>/", signing_in.enter),
    path("admin/", admin.site.urls),
]
