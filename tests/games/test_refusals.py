"""Services say what is so, with a code. Only the chat names its commands."""

import ast
import re
from pathlib import Path

import games
from bot.ui.advice import AFTER_REFUSAL

SOURCE = [
    node
    for path in Path(games.__file__).parent.rglob("*.py")
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
]
REFUSALS = [call for call in SOURCE if call.func.id == "Refusal"]


def test_every_refusal_of_a_service_has_a_code():
    assert REFUSALS
    assert [ast.unparse(call) for call in REFUSALS if len(call.args) < 2] == []


def test_no_text_of_the_games_names_a_chat_command():
    texts = [ast.unparse(call) for call in SOURCE if call.func.id in ("_", "gettext", "ngettext")]
    assert texts
    assert [text for text in texts if re.search(r"[ '\"]/[a-z]", text)] == []


def test_the_chat_has_no_advice_for_a_code_that_is_never_raised():
    assert AFTER_REFUSAL.keys() <= {getattr(call.args[1], "value", "") for call in REFUSALS}
