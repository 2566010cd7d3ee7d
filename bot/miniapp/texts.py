"""The words of the app's shell, by the keys that its scripts ask for."""

from django.utils.translation import gettext as _


def shell() -> dict[str, str]:
    return _at_the_table() | _in_the_list() | _in_talk() | _in_trouble()


def _at_the_table() -> dict[str, str]:
    return {
        "you": _("You"),
        "yourTurn": _("Your turn"),
        "theirTurn": _("%(name)s to play"),
        "over": _("The match is over"),
        "against": _("%(match)s against %(others)s"),
        "timeLeft": _("Time left"),
        "paused": _("⏸ Paused"),
        "away": _("🏖 On vacation"),
        "overdue": _("⏰ Out of time"),
        "claim": _("%(name)s is out of time. You can wait, or claim it in the chat."),
        "lastChance": _("⚠️ Another time-out forfeits the match."),
        "played": _("Played against %(names)s"),
        "backTo": _("Back to %(match)s"),
        "skip": _("Skip · %d more ›"),
        # Translators: A button. The number is of matches, so find words that suit any number.
        "next": _("Next · %d waiting ›"),
        "live": _("⏱ Live turn · %d waiting ›"),
        "result": _("Result"),
        "youWin": _("You win the match"),
        "winner": _("%(name)s wins the match"),
        "winners": _("%(names)s win the match"),
        "showTable": _("Show the table"),
    }


def _in_the_list() -> dict[str, str]:
    return {
        "matches": _("My matches"),
        "back": _("Back"),
        # Translators: A heading over the matches in which someone else is to play.
        "theirs": _("Their turn"),
        "past": _("Past matches"),
        "nothingWaits": _("Nothing is waiting for you now."),
        "noMatch": _("You are in no match just now."),
        "toChat": _("Back to the chat"),
        "won": _("🏆 won"),
        "drawn": _("drawn"),
        # Translators: Of a match: the reader lost it.
        "lost": _("lost"),
        # Translators: Where the reader finished. It has to suit any number, so avoid ordinal
        # endings.
        "place": _("place %d"),
        "season": _("Season %d"),
        "division": _("Division %d"),
        "rank": _("Rank"),
        "player": _("Player"),
        # Translators: A narrow column: the number of matches played.
        "games": _("Played"),
        "points": _("Points"),
        # Translators: A player's strength, as in chess. Also a narrow column.
        "rating": _("Rating"),
        "up": _("Promotion"),
        "down": _("Relegation"),
        "knockout": _("Knockout"),
        "leaguePage": _("The league's page"),
    }


def _in_talk() -> dict[str, str]:
    return {
        "talk": _("Table talk"),
        "unread": _("Table talk, unread: %d"),
        "silence": _("Nobody has said anything yet."),
        "say": _("Say something"),
        "send": _("Send"),
        "doubtful": _("That could be a mistyped turn, so nobody has seen it. Shall I pass it on?"),
        "sure": _("Pass it on"),
        "close": _("Close"),
    }


def _in_trouble() -> dict[str, str]:
    return {
        "outside": _("Open this from your chat with the bot: tap Open table under your hand."),
        "offline": _("The connection is lost. Trying again…"),
        "kept": _("The connection is lost. Your turn is kept here until it is back."),
        "unsent": _("Your turn did not arrive. Confirm it again."),
    }
