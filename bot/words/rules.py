"""The rules in short."""

from django.utils.translation import gettext as _

from bot.ui.screen import lines, paragraphs
from games.words import Rules


def summary(rules: Rules, players: int) -> str:
    return lines("🎯 " + _("French words and bidding, over three deals"), f"👥 {_sides(players)}")


def _sides(players: int) -> str:
    if players == 4:
        return _("Four play as two teams, with 9 tiles each.")
    if players == 3:
        return _("Of three, the declarer takes 9 more tiles from a dummy and plays alone.")
    return _("Two play against each other, with 18 tiles each.")


def on_resigning(players: int) -> str | None:
    if players == 4:
        return _("The partner of a player who leaves takes over their rack and plays on.")
    return None


def in_short(rules: Rules, players: int | None) -> str:
    return paragraphs(
        _(
            "A crossword game in French, with an auction. Each tile has a letter, a value and a "
            "suit. Racks are secret and never refilled. The board stays through all three deals."
        ),
        lines(*map(_sides, [players] if players else [2, 3, 4]), on_resigning(players or 4)),
        _(
            "<b>Bid</b> how many of 7 tricks your side will win, and a trump suit or none. "
            "Bids rank by number, then ♣️ ♦️ ♥️ ♠️ NT. You may pass and call again later, or "
            "double an opponent's bid. The last bid is the contract, and its maker the declarer."
        )
        + " "
        + _("If all pass, the tiles are dealt again; the third time, the dealer must play 3♣️."),
        _(
            "Then come 8 turns, defenders first. <b>Place</b> a word that joins those on the "
            "board; all that it crosses must be words too. Placing nothing costs two tiles. "
            "With 18 tiles, each of your first three words uses only black tiles or only red."
        ),
        _(
            "A word <b>scores</b> its letters, the squares under its new tiles, 10 for each new "
            "trump, and 10 for emptying your rack. If it is only another form of a word that it "
            "lengthens, such as a plural, the old letters do not count."
        ),
        _(
            "Each turn is set against the one before. The higher score takes the <b>trick</b>, "
            "and a tie goes to the earlier."
        ),
        _(
            "A contract of 3, 4, 5, 6 or 7 that is made gives 1, 5, 15, 30 or 50 <b>points</b>, "
            "and 1 for each extra trick. If it fails, the defenders get 5, 10, 20, 35, 55, 80 or "
            "110 for one to seven tricks short. A double counts twice, and so does the third "
            "deal. The highest total wins."
        ),
        _("Where the 1980 rulebook is silent or its pictures are lost, we use house rulings."),
    )
