"""Greetings and help."""

from django.utils.translation import gettext as _

from bot.ui.buttons import Action, Button, button, links
from bot.ui.screen import Rows, Screen, bold, lines, paragraphs
from games.catalogue import GAMES


def _first_steps() -> Rows:
    return [[button(_("New table"), Action.NEW), button(_("Rules"), Action.PAGE, "rules")]]


def _what_it_is() -> str:
    return _(
        "I deal <b>Red7</b>, the card game for two to four in which you must be winning at the "
        "end of every turn, and may change the rules to get there."
    )


def greeting() -> Screen:
    how = _("Hands go to each player in private, and I keep the table here.")
    return Screen(paragraphs(_what_it_is(), how), _first_steps())


def start() -> Screen:
    how = _("Your hands will come to this chat. Invite friends to a table, or add me to a group.")
    add = Button(_("Add me to a group"), url=links.add_to_group)
    alone = [_learn(), button(_("Play the computer"), Action.PRACTICE)]
    more = lines(_("There is a new /puzzle every day."), _red_seven())
    return Screen(paragraphs(_what_it_is(), how, more), [alone, *_first_steps(), [add]])


def _learn() -> Button:
    return button(_("Learn in two minutes"), Action.LESSON)


def newcomer() -> Screen:
    text = _("👋 New to Red7? Learn it in two minutes, by playing. You keep your place meanwhile.")
    return Screen(text, [[_learn()]])


def _red_seven() -> str | None:
    text = _("Try Red Seven, a game of French words: <code>/practice game=words</code>")
    return None if GAMES["words"].missing_extra() else text


def _options() -> str:
    return lines(
        _("Options can follow /new, as in <code>/new pace=live target=20</code>:"),
        "scoring = advanced, basic",
        "actions = off, on, v1.1, booklet",
        "ending = standard, deck, reshuffle",
        "pace = daily, live, open",
        "timeouts = claim, auto",
        "game = red7, words",
    )


def group_help() -> Screen:
    commands = {
        "new": _("open a table, or add @names to challenge them"),
        "join": _("take a seat"),
        "leave": _("give it up"),
        "addbot": _("seat a computer: easy, medium or hard"),
        "begin": _("deal the cards"),
        "table": _("show the table"),
        "nudge": _("remind whoever is to play"),
        "pause": _("stop the clock, if all agree"),
        "cancel": _("call off a table or a match"),
        "rematch": _("play again"),
        "settings": _("this group's pace, language and pictures"),
        "league": _("the league, with /fixtures"),
        "standings": _("who is ahead here"),
        "stats": _("your record here, or a friend's"),
    }
    listed = (f"/{name}@{links.username} – {what}" for name, what in commands.items())
    text = paragraphs(lines(*listed), _options(), _("You play your cards in our private chat."))
    return Screen(text, _first_steps())


def private_help() -> Screen:
    playing = lines(
        bold(_("Playing")),
        _("Tap the buttons under your hand, or type your turn, with a card's letter and number:"),
        _("<code>/play CARD</code>"),
        _("<code>/play CARD discard CARD</code>"),
        _("<code>/discard CARD</code> only changes the rule"),
        _("<code>/pass</code> gives up the round"),
        _(
            "With action cards, add <code>play</code>, <code>take</code>, "
            "<code>canvas</code> or <code>deck</code> and a card. "
            "After a 3 has drawn, discard or <code>/end</code>."
        ),
        _("With several matches waiting, add one's number, like #12, or reply to its hand."),
    )
    words = lines(
        bold("Red Seven"),
        _("A second game, of French words and bidding: <code>/rules game=words</code>"),
        _("Bid with the buttons, and type a word like <code>/word H8 across FOUET</code>"),
        "<code>/bid 4S</code> · <code>/double</code> · <code>/pass</code> · <code>/skip</code>",
        _("Against the computer: <code>/practice game=words</code>"),
    )
    commands = {
        "tutorial": _("learn the game in two minutes"),
        "practice": _("play the computer, as in <code>/practice hard 3</code>"),
        "puzzle": _("today's puzzle"),
        "review": _("what you could have done better in your last match"),
        "games": _("your matches"),
        "hand": _("your cards"),
        "new": _("open a table, or add @names to challenge them"),
        "now": _("call the table, now or at a time: <code>/now 20:30</code>"),
        "mute": _("hide table talk, which is any reply to a hand or a result"),
        "challenges": _("stop or allow someone's challenges"),
        "nudge": _("remind whoever is to play"),
        "pause": _("stop the clock, if all agree"),
        "cancel": _("call off a match, if all agree"),
        "league": _("your leagues, with /standings and /fixtures"),
        "stats": _("your record, or a friend's"),
        "admin": _("sign in, if you organise a league"),
        "resign": _("leave a match"),
        "settings": _("language, pictures, time zone, quiet hours"),
        "vacation": _("stop your clocks for some days"),
        "mydata": _("what I store about you"),
        "forgetme": _("erase it"),
    }
    listed = lines(bold(_("Commands")), *(f"/{name} – {what}" for name, what in commands.items()))
    credit = _("Red7 is by Carl Chudyk and Chris Cieslik (Asmadi Games). This bot is unofficial.")
    return Screen(paragraphs(playing, listed, _options(), words, credit), _first_steps())
