"""A person's or a group's settings, and what is stored about a person."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.screens import rules
from bot.ui import phrases
from bot.ui.buttons import Action, Button, button
from bot.ui.screen import Screen, bold, grid, lines, paragraphs
from games.common import locales
from games.players import languages, preferences
from games.players.cities import City
from games.players.models import Group, Pace, Player
from games.players.zones import shown

_CITIES = (
    "London", "Paris", "Athens", "Moscow", "Kolkata", "Singapore",
    "Tokyo", "Sydney", "Los Angeles", "Chicago", "New York", "Sao Paulo",
)  # fmt: skip
MOST_NAMESAKES = 8


def settings(player: Player) -> Screen:
    quiet = player.quiet_hours
    # Translators: Of quiet hours.
    hours = f"{quiet.start:%H:%M}–{quiet.end:%H:%M} ({shown(quiet.zone)})" if quiet else _("none")
    text = lines(
        bold(_("Your settings")),
        _language(player),
        _("Time zone: %s") % (shown(player.time_zone) or _("not set")),
        _("Quiet hours: %s") % hours,
        _("Reminders: on") if player.reminders else _("Reminders: off"),
        _("Sound: for every turn")
        if player.every_turn_rings
        else _("Sound: once, until you come back"),
        _("When just one turn keeps you in: I play it for you")
        if player.plays_only_turn
        else _("When just one turn keeps you in: I ask you"),
        _("Your Telegram id: <code>%d</code>") % player.telegram_id,
    )
    switches = [
        ("reminders", player.reminders, _("Turn reminders on"), _("Turn reminders off")),
        ("everyturn", player.every_turn_rings, _("Ring for every turn"), _("Ring only once")),
        ("autoplay", player.plays_only_turn, _("Play my only turn for me"), _("Always ask me")),
    ]
    rows = [
        [button(turn_off if on else turn_on, Action.SETTING, key, "off" if on else "on")]
        for key, on, turn_on, turn_off in switches
    ]
    pages = [
        button(_("Time zone"), Action.PAGE, "zone"),
        # Translators: The hours of the night in which messages make no sound.
        button(_("Quiet hours"), Action.PAGE, "quiet"),
    ]
    more = [
        button(_("Language"), Action.PAGE, "language"),
        button(_("Vacation"), Action.PAGE, "vacation"),
    ]
    people = [
        button(_("Challenges"), Action.PAGE, "challenges"),
        button(_("Table talk"), Action.MUTE, "list"),
    ]
    return Screen(text, [pages, more, people, *rows, [_pictures(player)]])


def _pictures(reader: Player | Group) -> Button:
    if reader.pictures:
        return button(_("Text only, no pictures"), Action.SETTING, "pictures", "off")
    return button(_("Show pictures"), Action.SETTING, "pictures", "on")


def _languages(key: str = "language") -> list[list[Button]]:
    spoken = languages.spoken()
    return grid([button(name, Action.SETTING, key, code) for code, name in spoken.items()], 3)


def _language(reader: Player | Group) -> str:
    return _("Language: %s") % languages.spoken()[reader.speaks]


def language(player: Player) -> Screen:
    follow = button(_("As in Telegram"), Action.SETTING, "language", "auto")
    return Screen(_language(player), [*_languages(), [follow, *_back()]])


def language_offer() -> Screen:
    """For someone who may read no English, so the buttons have to say it."""
    text = _("🌐 I don't speak your language yet. Choose another, now or later with /language.")
    return Screen(text, _languages("speak"))


def _back() -> list[Button]:
    return [button(_("‹ Settings"), Action.PAGE, "settings")]


def zones(player: Player) -> Screen:
    text = _("Tap a city that keeps your time, or name another: <code>/settings zone Lisbon</code>")
    cities = [button(city, Action.SETTING, "zone", city) for city in _CITIES]
    return Screen(text, [*grid(cities, 3), _back()])


def zone_chosen(player: Player, taken: City | None, others: list[City]) -> Screen:
    offered = others[:MOST_NAMESAKES]
    rows = [[button(_place(each), Action.SETTING, "zone", each.zone)] for each in offered]
    if taken is None:
        return Screen(_("Which of these keeps your time?"), [*rows, _back()])
    screen = settings(player)
    note = _("I took that for %s.") % phrases.as_text(_place(taken)) if taken.regions else None
    offer = _("If you meant another place, tap it.") if others else None
    return Screen(paragraphs(screen.text, lines(note, offer)), [*rows, *screen.rows])


def _place(city: City) -> str:
    """With its country in the reader's language. The cities are named only in English."""
    country = locales.country(city.codes.split()[-2]) if city.codes else None
    state = city.regions.split(", ")[:1] if len(city.codes.split()) > 2 else []
    return ", ".join([city.name, *state, country]) if country else str(city)


def quiet_hours(player: Player) -> Screen:
    text = paragraphs(
        _(
            "In quiet hours my messages come without a sound, and from your next turn on your "
            "daily clocks stand still."
        ),
        _("Tap some, or type your own: <code>/settings quiet 22:30-7:00</code>"),
        None if player.time_zone else _("They are in UTC until you set your time zone."),
    )
    choices = [
        button(f"{start}:00–{end}:00", Action.SETTING, "quiet", f"{start}-{end}")
        for start, end in ((22, 7), (23, 8), (0, 9))
    ]
    # Translators: A button: no quiet hours.
    return Screen(text, [choices, [button(_("None"), Action.SETTING, "quiet", "off"), *_back()]])


def vacation(player: Player) -> Screen:
    left = preferences.vacation_left(player)
    allowance = ngettext(
        "You have %(days)d day left for %(year)d.",
        "You have %(days)d days left for %(year)d.",
        left,
    )
    allowance %= {"days": left, "year": timezone.now().year}
    if until := player.away_until:
        day = phrases.moment(until, player)
        text = _("🏖 You are on vacation until %s. You can still play.") % day
        return Screen(lines(text, allowance), [[button(_("I'm back"), Action.VACATION, "off")]])
    text = _("On vacation your daily clocks stand still. Tap, or type <code>/vacation 5</code>.")
    choices = [
        button(ngettext("%d day", "%d days", days) % days, Action.VACATION, days)
        for days in (1, 3, 7, 14)
        if days <= left
    ]
    return Screen(lines(text, allowance), [choices, _back()])


def group_settings(group: Group) -> Screen:
    text = paragraphs(
        lines(bold(_("This group's settings")), _language(group)),
        lines(
            _("The pace of new tables:"),
            *(("✓ " if pace == group.pace else "· ") + rules.pace(pace) for pace in Pace),
        ),
        _("An admin can change them."),
    )
    paces = [button(str(pace.label), Action.SETTING, "pace", pace) for pace in Pace]
    return Screen(text, [paces, *_languages(), [_pictures(group)]])


def my_data() -> Screen:
    return Screen(_("What I store about you, apart from cards still hidden. /forgetme erases it."))
