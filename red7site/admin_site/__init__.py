"""Django's admin site, with our front page and navigation."""
