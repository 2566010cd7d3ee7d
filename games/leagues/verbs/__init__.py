"""What organisers can do, and the one way in which the chat and the admin have it done."""

from games.leagues.verbs.performing import AlreadyDone, Fields, Verb, perform, preview

__all__ = ["AlreadyDone", "Fields", "Verb", "perform", "preview"]
