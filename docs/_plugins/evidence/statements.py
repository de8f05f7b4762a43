"""Machine statements, as a reader sees them. Their formulas are marked for maths.py to typeset."""

from collections.abc import Iterable
from html import escape

from _plugins.evidence import record
from _plugins.evidence.record import MachineStatement


def statements_html(statements: Iterable[MachineStatement]) -> str:
    return "".join(map(_statement, statements))


def assumed_facts(meanings: dict[str, str]) -> str:
    """The core's own list, with what each fact says in words."""
    return "".join(
        f"<p><strong>{name[0].upper()}{name[1:]}.</strong> {escape(meanings[name])}"
        f" <cite>{escape(fact.textbook)}</cite>.</p>{statements_html(fact.statements)}"
        for name, fact in record.read().facts.items()
    )


def _statement(statement: MachineStatement) -> str:
    given, claim = statement.given, statement.claim
    rows = {"If": given, "then": claim} if given else {"Always": claim}
    cells = {word: _displayed(lines) for word, lines in rows.items()}
    if statement.call:
        ends = f"<code>{statement.call}</code> raises no error, and returns {statement.returns}"
        cells = {"If": cells["If"], "then": ends, "with": cells["then"]}
    html = "".join(f"<dt>{word}</dt><dd>{cell}</dd>" for word, cell in cells.items())
    name = f'<p class="statement-name">{escape(statement.name)}</p>' if statement.name else ""
    return f'{name}<dl class="statement">{html}</dl>'


def _displayed(lines: list[str]) -> str:
    return "".join(rf'<div class="arithmatex">\[{escape(line)}\]</div>' for line in lines)
