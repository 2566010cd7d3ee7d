import os

import django

# The players borrow the bot's own helpers, which need Django. They never open its database.
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
