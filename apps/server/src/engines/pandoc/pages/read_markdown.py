"""Turns Markdown into the HTML that GitHub shows for it."""

import re
from html import escape
from typing import Any

from dollar_math import block_math, element, inline_math, math_in_html
from markdown_it import MarkdownIt
from mdit_py_plugins.gfm import gfm_plugin

EMOJI_CODE = re.compile(r"(?<![\w:/])(?::[a-z0-9_+-]+:)+(?![\w:/])")
# Inside a word or a path, a tilde is a range or a home folder.
STRUCK = re.compile(r"(?<![\w~])~([^\s~/](?:[^~]*[^\s~])?)~(?![\w~])")
TAG = re.compile(r"<!--.*?-->|<([A-Za-z][\w:.-]*)(?:\"[^\"]*\"|'[^']*'|[^<>\"'])*>", re.S)
BETWEEN_TAGS = re.compile(r"(?<=>)[^<>]+(?=<|\Z)")
VERBATIM = re.compile(r"<(pre|code|script|style|textarea|svg|math)\b", re.I)
CODE_OR_NOTE_MARK = re.compile(r"(`++).+?\1|\[\^([^\]\s]+)\]")
END_TAG = re.compile(r"</([A-Za-z][\w:.-]*)\s*>")
NEEDS_NO_END = re.compile(r"br|hr|img|input|wbr|source|track|col|meta|link|p|li|d[td]|t[dhr]|thead|tbody|div|center")


def render_text(_: Any, tokens: list[Any], index: int, *__: Any) -> str:
    def emoji(codes: re.Match[str]) -> str:
        return re.sub(":[^:]+:", r"<markdown-emoji>\g<0></markdown-emoji>", codes[0])

    text = escape(tokens[index].content, quote=False)
    return EMOJI_CODE.sub(emoji, STRUCK.sub(r"<del>\1</del>", text)) if "~" in text or ":" in text else text


def render_html(_: Any, tokens: list[Any], index: int, __: Any, env: dict[str, Any]) -> str:
    """A tag that is never closed is text, as in List<String> or <your name>."""

    def tag(match: re.Match[str]) -> str:
        name = (match[1] or "").lower()
        is_anchor = name == "a" and "=" in match[0]
        is_tag = not name or name in env["closed"] or NEEDS_NO_END.fullmatch(name) or is_anchor
        return match[0] if is_tag or match[0].endswith("/>") else escape(match[0])

    markup = tokens[index].content
    if tokens[index].type == "html_block" and "$" in markup and not VERBATIM.search(markup):
        markup = BETWEEN_TAGS.sub(lambda text: math_in_html(text[0]), markup)
    return TAG.sub(tag, markup)


def render_fence(renderer: Any, tokens: list[Any], index: int, *rest: Any) -> str:
    if tokens[index].info.strip() == "math":
        return f"<p>{element(tokens[index].content, True)}</p>"
    return str(renderer.fence(tokens, index, *rest))


def find_end_tags(state: Any) -> None:
    tokens = [one for token in state.tokens for one in (token, *(token.children or []))]
    markup = "".join(token.content for token in tokens if token.type in ("html_inline", "html_block"))
    state.env["closed"] = {name.lower() for name in END_TAG.findall(markup)}


def match_notes_in_any_case(state: Any) -> None:
    """GitHub takes [^Note] and [^note] for one label, and the plugin does not."""
    labels = {token.meta["label"] for token in state.tokens if token.type == "footnote_reference_open"}
    spellings = {label.casefold(): label for label in labels}

    def respell(match: re.Match[str]) -> str:
        return match[0] if not match[2] or match[2] in labels else f"[^{spellings.get(match[2].casefold(), match[2])}]"

    for token in state.tokens if labels else []:
        if token.type == "inline":
            token.content = CODE_OR_NOTE_MARK.sub(respell, token.content)


def make_parser() -> Any:
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).use(gfm_plugin)
    parser.options["strikethrough_single_tilde"] = False
    # Addresses are judged later, as those in HTML are.
    parser.validateLink = lambda _: True
    parser.inline.ruler.before("escape", "math", inline_math)
    parser.block.ruler.before("fence", "math", block_math, {"alt": ["paragraph"]})
    parser.core.ruler.after("block", "note_case", match_notes_in_any_case)
    parser.core.ruler.push("end_tags", find_end_tags)
    # An escaped character stays a token of its own, so that it starts no emoji code and no strike.
    parser.disable("text_join")
    rules = {
        "text": render_text,
        "text_special": lambda _, tokens, index, *__: escape(tokens[index].content),
        "html_inline": render_html,
        "html_block": render_html,
        "fence": render_fence,
        "image": lambda _, tokens, index, *__: render_image(tokens[index]),
        "math": lambda _, tokens, index, *__: tokens[index].content,
        "alert_open": lambda *_: "<blockquote>",
        "alert_close": lambda *_: "</blockquote>",
        "alert_title_open": lambda *_: "<p><b>",
        "alert_title_close": lambda *_: "</b></p>",
        "footnote_ref": lambda _, tokens, index, *__: render_note_mark(tokens[index].meta["id"] + 1),
        "footnote_open": lambda _, tokens, index, *__: render_note(tokens[index].meta["id"] + 1),
        "footnote_close": lambda *_: "</aside>",
        **dict.fromkeys(("footnote_block_open", "footnote_block_close", "footnote_anchor"), lambda *_: ""),
    }
    for name, rule in rules.items():
        parser.add_render_rule(name, rule)
    return parser


def render_image(token: Any) -> str:
    text = "".join(" " if child.type == "softbreak" else child.content for child in token.children or [])
    return "<img {}>".format(
        " ".join(f'{key}="{escape(value)}"' for key, value in {**token.attrs, "alt": text}.items())
    )


def render_note_mark(number: int) -> str:
    return f'<sup><a role="doc-noteref" href="#footnote:{number}">{number}</a></sup>'


def render_note(number: int) -> str:
    return f'<aside id="footnote:{number}">'


PARSER = make_parser()


def to_html(markdown: str) -> str:
    return str(PARSER.render(markdown))
