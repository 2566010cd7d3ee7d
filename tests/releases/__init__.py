"""What each release stored. Never change a release's folder: add one for the next."""
