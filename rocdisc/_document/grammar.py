"""The Markdown of every page, deck and problem, as tokens: CommonMark with tables and formulas.

The only HTML is what all the outputs can show: folds, b, i, sub, sup, br, and the marks of `Only`.
Comments are dropped, and any other tag is text.
"""

from __future__ import annotations

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.dollarmath.index import math_inline_dollar
from mdit_py_plugins.footnote import footnote_plugin

ONLY = r'class="only-(screen|paper|book|course)"(?: id="([\w-]+)")?(?: hidden)?'
_FOLD_TAG = r"</?(?:details|summary)(?:\s[^<>]*)?(?:>|$)"
_INLINE_TAG = re.compile(
    rf"<!--.*?-->|</?(?:b|i|sub|sup)>|<br ?/?>|<span {ONLY}>|</span>|{_FOLD_TAG}", re.I | re.S
)
_BLOCK_TAG = re.compile(
    rf"(?P<code>(?P<ticks>`+).*?(?P=ticks)|\\.)|(?P<comment><!--.*?(?:-->|(?P<unclosed>$)))"
    rf"|{_FOLD_TAG}|^<div {ONLY}>|</div>$",
    re.I | re.S,
)
# nbgrader's marks around what students must not see.
SECRET = re.compile(r"\W*(BEGIN|END) (?:SOLUTION|HIDDEN TESTS|MARK SCHEME)\W*")
_OPENS_ANOTHER_BLOCK = re.compile(r"[>|]|(?:#+|[-+*]|\d+[.)])\s|```|~~~")
_ORDER = re.compile(r"@(\w+)\s*(.*?)\s*")


def _text_of(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def _push(state: StateBlock, kind: str, content: str, line: int) -> None:
    token = state.push(kind, "", 0)
    token.content, token.map = content, [line, line + 1]
    token.children = [] if kind == "inline" else None


def _tags(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Make each tag a block. CommonMark's own rule would leave the Markdown near it unread."""
    text, last = _text_of(state, start), start
    if state.is_code_block(start) and not re.match("</?summary|</details", text, re.I):
        return False
    if mark := SECRET.fullmatch(text):
        text = "<details><summary>Solution</summary>" if mark[1] == "BEGIN" else "</details>"
    if _OPENS_ANOTHER_BLOCK.match(text):  # a list or a quotation then offers us what it holds
        return False
    while last + 1 < end and any(m["unclosed"] is not None for m in _BLOCK_TAG.finditer(text)):
        text += "\n" + _text_of(state, last := last + 1)
    found = [m for m in _BLOCK_TAG.finditer(text) if not m["code"]]
    in_only = state.env.get("depth", 0) or text.startswith("<div")
    tags = [m for m in found if not m["comment"] and (in_only or m[0] != "</div>")]
    is_ours = bool(
        tags or (found and found[0]["comment"] and (last > start or not found[0].start()))
    )
    if silent or not is_ours:
        return is_ours
    place = 0
    for tag in [*tags, None]:
        words = text[place : tag.start() if tag else None]
        if words := _BLOCK_TAG.sub(lambda m: "" if m["comment"] else m[0], words).strip():
            _push(state, "inline", words, start)
        if tag:
            _push(state, "tag", tag[0], start)
            place = tag.end()
            step = tag[0].startswith("<div") - (tag[0] == "</div>")
            state.env["depth"] = state.env.get("depth", 0) + step
    state.line = last + 1
    return True


def _display(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Take a formula's lines whole, or one that begins with a plus would start a list."""
    if state.is_code_block(start) or not _text_of(state, start).startswith("$$"):
        return False
    for last in range(start, end):
        text = state.getLines(start, last + 1, state.blkIndent, False).strip()
        tex, closing, after = text[2:].partition("$$")
        if after or state.isEmpty(last):
            break
        if closing:
            if not silent:
                _push(state, "display", tex, start)
                state.line = last + 1
            return True
    return False


def _order(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    is_order = state.env.get("is_deck") and _ORDER.fullmatch(text := _text_of(state, start))
    if is_order and not silent:
        _push(state, "order", text, start)
        state.line = start + 1
    return bool(is_order)


def _inline_tag(state: StateInline, silent: bool) -> bool:
    if tag := _INLINE_TAG.match(state.src, state.pos, state.posMax):
        if not silent and not tag[0].startswith("<!--"):
            state.push("tag", "", 0).content = tag[0]
        state.pos = tag.end()
    return bool(tag)


@cache
def reader() -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("text_join")
    # A note stays where it was typed, so that one within a solution is withheld with it.
    markdown.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    # With no space allowed inside its signs, "$5 and $10" is no formula.
    formula = math_inline_dollar(allow_space=False, allow_double=True)
    markdown.inline.ruler.before("escape", "formula", formula)
    markdown.inline.ruler.before("autolink", "tag", _inline_tag)
    for rule in (_order, _display, _tags):
        interrupts = ["paragraph", "reference", "blockquote"]
        markdown.block.ruler.before("code", rule.__name__, rule, {"alt": interrupts})
    return markdown
