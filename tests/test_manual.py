"""Every Python example in the manual runs, as it is printed there."""

import inspect
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


EXAMPLES = [
    pytest.param(page, code, id=page.name)
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    for code in blocks(page, "python")
]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("page", "code"), EXAMPLES)
def test_an_example_runs(page, code, request):
    """`text` is the record that its page shows. An example that is itself a test is run too."""
    names = {"text": next(iter(blocks(page, "json")), None)}
    exec(compile(code, page.name, "exec"), names)
    for name, test in names.items():
        if name.startswith("test_"):
            test(*map(request.getfixturevalue, inspect.signature(test).parameters))
