"""The organisers' admin. Importing a module registers its pages."""

from games.leagues.admin import fixtures, leagues, matches, members

__all__ = ["fixtures", "leagues", "matches", "members"]
