from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    default_site = "red7site.admin_site.site.Site"
