"""Maps the codes of symbol fonts to Unicode. Many PDFs store them as ordinary letters or as private-use codes."""

import re
from functools import lru_cache

PRIVATE_OFFSET = 0xF000
# Each string starts at the code in its key. Among similar characters, the one that most fonts have is used.
SYMBOL = {
    0x20: " !∀#∃%&∋()*+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
    0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪",
    0xF1: "⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
}
ZAPF_DINGBATS = {
    0x20: " ✁✂✃✄☎✆✇✈✉☛☞✌✍✎✏✐✑✒✓✔✕✖✗✘✙✚✛✜✝✞✟✠✡✢✣✤✥✦✧★✩✪✫✬✭✮✯✰✱✲✳✴✵✶✷✸✹✺✻✼✽✾✿",
    0x60: "❀❁❂❃❄❅❆❇❈❉❊❋●❍■❏❐❑❒▲▼◆❖◗❘❙❚❛❜❝❞",
    0x80: "❨❩❪❫❬❭❮❯❰❱❲❳❴❵",
    0xA1: "❡❢❣❤❥❦❧♣♦♥♠①②③④⑤⑥⑦⑧⑨⑩❶❷❸❹❺❻❼❽❾❿➀➁➂➃➄➅➆➇➈➉➊➋➌➍➎➏➐➑➒➓➔→↔↕➘➙➚➛➜➝➞➟➠➡➢➣➤➥➦➧➨➩➪➫➬➭➮➯",
    0xF1: "➱➲➳➴➵➶➷➸➹➺➻➼➽➾",
}
WINGDINGS = {
    0x20: " ✏✂✁👓🔔📖🕯☎✆✉🖃📪📫📬📭📁📂📄🗏🗐🗄⌛⌨🖱🖲💻🖴💾🖬✇✍",
    0x40: "🖎✌👌👍👎☜☞☝☟🖐☺😐☹💣☠🏳🚩✈☼💧❄🕆✞🕈✠✡☪☯ॐ☸♈♉",
    0x60: "♊♋♌♍♎♏♐♑♒♓&&●❍■☐☐❑❒⬧⧫◆❖⬥☒⮹⌘❀✿❝❞",
    0x80: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿🙢🙠🙡🙣🙞🙜🙝🙟·•",
    0xA0: "▪○○○◉◎❍▪☐🟁✦★✶✴✹✵⯐⌖⟡⌑⯑✪✰🕐🕑🕒🕓🕔🕕🕖🕗🕘",
    0xC0: "🕙🕚🕛⮰⮱⮲⮳⮴⮵⮶⮷🙪🙫🙕🙔🙗🙖🙐🙑🙒🙓⌫⌦⮘➢⮙⮛⮈➲⮉⮋←",
    0xE0: "→↑↓↖↗↙↘⬅➔⬆⬇⬉⬈⬋⬊⇦⇨⇧⇩⬄⇳⬁⬀⬃⬂▭▫✗✓☒☑",
}
# For these three fonts, only the boxes, ticks, bullets and arrows are mapped, as documents use no others.
WINGDINGS_2 = {0x4F: "✗✓☒☑☒☒", 0x69: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿", 0x95: "·••●○○○◉◉▪▪■■☐☐"}
WINGDINGS_3 = {0x21: "←→↑↓↖↗↙↘", 0x70: "▲▼△▽◀▶◁▷", 0x7C: "◀▶", 0x81: "▲▼◀▶"}
WEBDINGS = {0x33: "◀▶▲▼", 0x3C: "■●", 0x61: "✔", 0x63: "☐", 0x67: "■", 0x6E: "●", 0x72: "✕"}
WORD_PERFECT = {0x21: "●○■•", 0x26: "¶§", 0x3D: "’‘", 0x40: "”“–—"}
FONTS = {
    r"Symbol(?:MT)?(?:[-,].*)?|StandardSym.*": SYMBOL,
    r".*ZapfDingbats.*|Dingbats|D050000L|ZaDb": ZAPF_DINGBATS,
    r"Wingdings[- ]?2.*": WINGDINGS_2,
    r"Wingdings[- ]?3.*": WINGDINGS_3,
    r"Wingdings.*": WINGDINGS,
    r"Webdings.*": WEBDINGS,
    r"WP[- ]?TypographicSymbols.*": WORD_PERFECT,
}
# The Symbol font has these characters too, so in a PDF they are already correct and are not translated.
KEPT_IN_SYMBOL = "\u00a0°±×÷¬µ®©-~"


@lru_cache(maxsize=256)
def symbols_of(font: str) -> dict[int, str]:
    """A table for `str.translate`. It is empty for an ordinary font."""
    rows = next((rows for name, rows in FONTS.items() if re.fullmatch(name, font, re.IGNORECASE)), {})
    codes = {code: symbol for first, row in rows.items() for code, symbol in enumerate(row, first)}
    meant = KEPT_IN_SYMBOL if rows is SYMBOL else "\u00a0"
    plain = {code: symbol for code, symbol in codes.items() if chr(code) not in meant}
    return plain | {PRIVATE_OFFSET + code: symbol for code, symbol in codes.items()}
