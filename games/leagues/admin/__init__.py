"""The organisers' admin. Importing a module registers its pages."""

from games.leagues.admin import fixtures, history, leagues, matches, members

__all__ = ["fixtures", "history", "leagues", "matches", "members"]
