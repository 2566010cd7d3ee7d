"""What to do next, in the chat's own commands. The services say only what is so."""

from django.utils.translation import gettext_lazy as _

from games.common.refusal import Refusal

AFTER_REFUSAL = {
    "no-league": _("Found one: /league new NAME"),
    "not-a-ladder": _("/fixtures lists them."),
    "not-a-member": _("See /league."),
    "archived": _("An organiser can bring it back: /league reopen"),
    "bad-name": _("For example: /league new Friday League"),
    "group-has-league": _("End it first: /league end"),
    "bad-league-zone": _("Name a big city in it: /league zone Paris"),
    "bad-date": _("For example: /league date friday 20:00"),
    "already-in-play": _("/league shows it."),
    "too-few-members": _("They sign up with /league join."),
    "no-time-out": _("/hand shows where the match stands."),
    "own-time-out": _("Play now: /hand"),
    "own-turn": _("Play it with /hand."),
    "paused": _("/resume starts its clock again."),
    "not-practice": _("Try /practice, or after this match a /review."),
    "bad-turn": _("/hand shows what you can do."),
    "table-full": _("Open another with /new."),
    "reserved": _("Open your own table with /new."),
    "oneself": _("Name someone else, or play a computer with /practice in private."),
    "unchallengeable": _("Name someone else, or send /new by itself for an open table."),
    "too-many-challenges": _("Wait for their answer, or try again tomorrow."),
    "resign-instead": _("To leave it, send me /resign in private."),
    "not-a-player": _("Open your own table with /new."),
    "begun": _("Open another table with /new."),
    "table-closed": _("Open another with /new."),
    "not-playing": _("/games lists yours."),
    "over": _("Open another table with /new."),
    "left-match": _("/games lists yours."),
    "stale": _("Use your newest hand, or send /hand."),
    "your-turn": _("Play it from your newest hand, or send /hand."),
    "round-over": _("/hand shows where you stand."),
    "not-lined-up": _("/hand shows where you stand."),
    "already-paused": _("/resume starts its clock again."),
    "lapsed": _("You can make it again with /cancel or /pause."),
    "spoiler": _("For a turn, use your /hand. To talk, leave out cards, bids and numbers."),
    "alone": _("Invite a friend with /new."),
    "past-time": _("Name a later one, such as /now tomorrow 9:00"),
    "bad-time": _("Try /now, /now 20:30, /now 8pm or /now tomorrow 9:00"),
    "called": _("/now still shows them that you are here."),
    "old-call": _("/hand shows where the match stands."),
    "unknown-zone": _("Name a big city in yours: /settings zone Paris"),
    "bad-quiet-hours": _("For example: /settings quiet 22:30-7:00"),
    "long-quiet-hours": _("For example: /settings quiet 22-8"),
    "already-away": _("To end it, send /vacation off"),
    "vacation-used": _("Choose from /vacation."),
}
AFTER_ACT = {
    "night-off": _("/league shows the next, and organisers set one with /league date."),
    "night-missed": _("/league shows the next, and organisers set one with /league date."),
    "not-started": _("/league start shows why."),
    "absent": _("To come back: /league join"),
    "organiser": _("Organisers can send me /league manage, or /admin."),
    "handed-over": _("Organisers can send me /league manage, or /admin."),
    "inherited": _("Organisers can send me /league manage, or /admin."),
}


def worded(refusal: Refusal) -> str:
    return f"{refusal} {AFTER_REFUSAL.get(refusal.code, '')}".strip()
