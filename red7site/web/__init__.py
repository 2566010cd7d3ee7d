"""What stands between the web server and Django, so that visitors never crowd out play."""
