from django import template
from django.urls import reverse
from django.utils.translation import gettext as _

from bot.models import Trouble, Update
from bot.runtime import troubles
from games.notices.models import Notice

register = template.Library()


@register.simple_tag
def current_troubles() -> list[Trouble]:
    return troubles.current()


@register.simple_tag
def queue_depths() -> list[tuple[str, int, str]]:
    rows = [
        (_("Updates waiting"), Update, Update.State.WAITING),
        (_("Updates set aside"), Update, Update.State.FAILED),
        (_("Notices waiting"), Notice, Notice.State.WAITING),
        (_("Notices held for a chat out of reach"), Notice, Notice.State.HELD),
        (_("Notices set aside"), Notice, Notice.State.FAILED),
    ]
    return [
        (
            label,
            model._default_manager.filter(state=state).count(),
            reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
            + f"?state__exact={state}",
        )
        for label, model, state in rows
    ]
