"""This module formats the findings as a self-contained HTML page without scripts."""

from html import escape

from freedirect.text import printable
from shim.inspection import text
from shim.inspection.report import Findings

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; font: 15px/1.4 system-ui, sans-serif }
body { max-width: 90em; margin: 2em auto; padding: 0 1em }
nav a { margin-right: 1.5em }
table { border-collapse: collapse }
th { position: sticky; top: 0; background: Canvas }
th, td { padding: .25em .8em; text-align: left; vertical-align: top }
td { font: 13px/1.4 ui-monospace, monospace }
td:last-child { overflow-wrap: anywhere }
tr:nth-child(even) { background: #8882 }
</style>"""


def _row(tag: str, cells: list[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def page(findings: Findings) -> str:
    """Return the page in pure ASCII, so that a console's encoding cannot corrupt it."""
    name, tables = escape(printable(findings.program)), text.tables(findings)
    links = "".join(f'<a href="#{table.heading}">{table.heading}</a>' for table in tables)
    lines = [_HEAD, f"<title>DirectX in {name}</title>", f"<h1>DirectX in {name}</h1>"]
    lines += [f"<p>{escape(line)}</p>" for line in text.verdict(findings)]
    lines.append(f"<nav>{links}</nav>")
    for table in tables:
        lines += [f'<h2 id="{table.heading}">{table.heading}</h2>', "<table>"]
        lines += [_row("th", table.columns), *(_row("td", row) for row in table.rows), "</table>"]
    return "\n".join([*lines, "</html>"]).encode("ascii", "xmlcharrefreplace").decode()
