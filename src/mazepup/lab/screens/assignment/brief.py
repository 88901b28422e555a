"""Shows the Markdown of a brief. The lab has no Markdown library, and a kit's text must stay text.

It reads headings, paragraphs, lists, tables, quotes, fenced and indented code, bold, italics and links.
Anything else, HTML included, is shown as it was typed.
"""

import re
from collections import deque
from collections.abc import Iterator

from mazepup.basics.markup import Child, Markup, join, table, table_row, tag

FENCE = re.compile(r" {0,3}(```+(?!.*`)|~~~+)")
HEADING = re.compile(r" {0,3}(#{1,6}) +(.*)")
RULE = re.compile(r" {0,3}([-*_])( *\1){2,} *$")
ITEM = re.compile(r" {0,3}(?:[-*+]|(\d{1,9})[.)]) +(?=\S)")
QUOTE = re.compile(r" {0,3}> ?")
UNDER_HEADINGS = re.compile(r"(?=.*\|)(?=.*-)[ |:-]+$")
INLINE = re.compile(
    r"\\(?P<escaped>[!-/:-@\[-`{-~])"
    r"|(?P<ticks>`{1,3})(?P<code>.{1,500}?)(?P=ticks)"
    r"|\*\*(?P<strong>[^\s*].{0,500}?)(?<![\s\\])\*\*"
    r"|\*(?P<em>[^\s*][^*`]{0,500}?)(?<![\s\\])\*"
    r"|(?<!\w)_(?P<underlined>[^\s_][^_`]{0,500}?)(?<![\s\\])_(?!\w)"
    r"|(?<!!)\[(?P<label>[^\]]{1,200})\]\((?P<address>https?://[^\s()]{1,500})\)"
)
DEEPEST = 8  # Lists within lists.
Lines = deque[str]


def brief_html(text: str) -> Markup:
    r"""Draw a brief. Its headings go one level down, under the screen's own.

    >>> brief_html("# Map\n\nPush **the** <box> to `G`.")
    '<h2>Map</h2><p>Push <strong>the</strong> &lt;box&gt; to <code>G</code>.</p>'
    """
    return join(blocks(deque(text.expandtabs(4).split("\n")), 0))


def blocks(lines: Lines, depth: int) -> Iterator[Markup]:
    """Use up the lines, one paragraph, list or table at a time."""
    while lines:
        line = lines[0]
        if not line.strip():
            lines.popleft()
        elif fence := FENCE.match(line):
            yield fenced(lines, fence[1])
        elif line.startswith("    "):
            yield code_block(indented(lines, 4))
        elif heading := HEADING.match(line):
            lines.popleft()
            yield tag(f"h{min(6, len(heading[1]) + 1)}", inline(heading[2].strip()))
        elif RULE.match(line):
            lines.popleft()
            yield tag("hr")
        elif begins_table(lines):
            yield table_from(lines)
        elif ITEM.match(line) and depth < DEEPEST:
            yield list_from(lines, depth)
        elif QUOTE.match(line) and depth < DEEPEST:
            yield quote_from(lines, depth)
        else:
            yield tag("p", inline(" ".join(each.strip() for each in [lines.popleft(), *run_on(lines)])))


def run_on(lines: Lines, in_list: bool = False) -> Iterator[str]:
    """Take the lines that carry on a paragraph. Outside a list, "3. " may be the end of a sentence."""
    while lines and lines[0].strip() and not begins_table(lines):
        item = ITEM.match(lines[0])
        if (item and (in_list or item[1] in (None, "1"))) or any(
            start.match(lines[0]) for start in (FENCE, HEADING, RULE, QUOTE)
        ):
            return
        yield lines.popleft()


def indented(lines: Lines, spaces: int) -> list[str]:
    """Take the lines that begin with so many spaces, and any empty ones among them."""
    taken = []
    while lines and not lines[0][:spaces].strip():
        taken.append(lines.popleft()[spaces:])
    return taken


def fenced(lines: Lines, fence: str) -> Markup:
    lines.popleft()
    taken = []
    while lines and not (line := lines.popleft()).strip().startswith(fence):
        taken.append(line)
    return code_block(taken)


def code_block(lines: list[str]) -> Markup:
    return tag("pre", "\n".join(lines).rstrip(), tabindex=0)  # It may scroll sideways.


def begins_table(lines: Lines) -> bool:
    return len(lines) > 1 and "|" in lines[0] and bool(UNDER_HEADINGS.match(lines[1]))


def cells(line: str) -> list[Child]:
    inside = re.sub(r"^\||(?<!\\)\|$", "", line.strip())
    return [inline(cell.strip().replace("\\|", "|")) for cell in re.split(r"(?<!\\)\|", inside)]


def table_from(lines: Lines) -> Markup:
    headings, rows = cells(lines.popleft()), []
    lines.popleft()
    while lines and "|" in lines[0]:
        rows.append(table_row(cells(lines.popleft())))
    return table(headings, rows)


def list_from(lines: Lines, depth: int) -> Markup:
    items, numbers = [], list[str | None]()
    while lines and (item := ITEM.match(lines[0])) and (not numbers or bool(item[1]) == bool(numbers[0])):
        numbers.append(item[1])
        inside = [lines.popleft()[item.end() :], *indented(lines, item.end())]
        inside += run_on(lines, in_list=True) if inside[-1].strip() else []
        items.append(tag("li", blocks(deque(inside), depth + 1)))
        while lines and not lines[0].strip():
            lines.popleft()
    return tag("ol", items, start=None if numbers[0] == "1" else numbers[0]) if numbers[0] else tag("ul", items)


def quote_from(lines: Lines, depth: int) -> Markup:
    inside: Lines = deque()
    while lines and (quote := QUOTE.match(lines[0])):
        inside.append(lines.popleft()[quote.end() :])
    return tag("blockquote", blocks(inside, depth + 1))


def inline(text: str) -> Markup:
    """Draw the marks within one paragraph or cell."""
    pieces: list[Child] = []
    done = 0
    for found in INLINE.finditer(text):
        pieces += [text[done : found.start()], marked(found)]
        done = found.end()
    return join(pieces, text[done:])


def marked(found: re.Match[str]) -> Child:
    if found["code"]:
        return tag("code", found["code"].strip())
    if found["strong"]:
        return tag("strong", inline(found["strong"]))
    if found["address"]:
        return tag("a", inline(found["label"]), href=found["address"], target="_blank", rel="noopener noreferrer")
    return found["escaped"] or tag("em", inline(found["em"] or found["underlined"]))
