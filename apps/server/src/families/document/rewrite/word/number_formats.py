"""Writes a number in one of Word's formats."""

from collections.abc import Callable

from additive_numerals import ROMAN, additive

LATIN = "abcdefghijklmnopqrstuvwxyz"
RUSSIAN = "абвгдежзиклмнопрстуфхцчшщыэюя"
# After the last letter, these alphabets double their letters: z, aa, bb.
ALPHABETS = {
    "lowerLetter": LATIN,
    "upperLetter": LATIN.upper(),
    "russianLower": RUSSIAN,
    "russianUpper": RUSSIAN.upper(),
    "α, β, γ, ...": "αβγδεζηθικλμνξοπρστυφχψω",
    "Α, Β, Γ, ...": "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
    "chicago": "*†‡§",
    "hebrew2": "אבגדהוזחטיכלמנסעפצקרשת",
    "arabicAlpha": "أبتثجحخدذرزسشصضطظعغفقكلمنهوي",
    "arabicAbjad": "أبجدهوزحطيكلمنسعفصقرشتثخذضظغ",
    # Word has these two names swapped.
    "hindiVowels": "".join(map(chr, range(0x915, 0x93A))),
    "hindiConsonants": "".join(map(chr, range(0x905, 0x915))),
    "thaiLetters": "กขคงจฉชซฌญฎฏฐฑฒณดตถทธนบปผฝพฟภมยรลวศษสหฬอฮ",
}
# After the last character, these start again.
CYCLES = {
    "aiueo": "".join(map(chr, range(0xFF71, 0xFF9D))) + "ｦﾝ",
    "aiueoFullWidth": ("アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン"),
    "iroha": "ｲﾛﾊﾆﾎﾍﾄﾁﾘﾇﾙｦﾜｶﾖﾀﾚｿﾂﾈﾅﾗﾑｳヰﾉｵｸﾔﾏｹﾌｺｴﾃｱｻｷﾕﾒﾐｼヱﾋﾓｾｽﾝ",
    "irohaFullWidth": (
        "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセスン"
    ),
    "ganada": "가나다라마바사아자차카타파하",
    "chosung": "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ",
}
# After the last character, these continue with digits.
SERIES = {
    "decimalEnclosedCircle": "".join(map(chr, range(0x2460, 0x2474))),
    "decimalEnclosedCircleChinese": "".join(map(chr, range(0x2460, 0x246A))),
    "decimalEnclosedParen": "".join(map(chr, range(0x2474, 0x2488))),
    "decimalEnclosedFullstop": "".join(map(chr, range(0x2488, 0x249C))),
    "ideographEnclosedCircle": "".join(map(chr, range(0x3220, 0x322A))),
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
    "ideographZodiac": "子丑寅卯辰巳午未申酉戌亥",
}
HAN = "〇一二三四五六七八九"
DIGITS = {
    "decimalFullWidth": "０１２３４５６７８９",
    "decimalFullWidth2": "０１２３４５６７８９",
    "hindiNumbers": "०१२३४५६७८९",
    "thaiNumbers": "๐๑๒๓๔๕๖๗๘๙",
    "ideographDigital": HAN,
    "japaneseDigitalTenThousand": HAN,
    "taiwaneseDigital": HAN,
    "koreanDigital": "영일이삼사오육칠팔구",
    "koreanDigital2": "零" + HAN[1:],
}
# The digits, the words for 10, 100 and 1,000, and whether a zero between digits is written.
COUNTING = {
    "chineseCounting": (HAN, "十百千", True),
    "chineseCountingThousand": (HAN, "十百千", True),
    "taiwaneseCounting": (HAN, "十百千", True),
    "taiwaneseCountingThousand": ("零" + HAN[1:], "十百千", True),
    "chineseLegalSimplified": ("零壹贰叁肆伍陆柒捌玖", "拾佰仟", True),
    "ideographLegalTraditional": ("零壹貳參肆伍陸柒捌玖", "拾佰仟", True),
    "japaneseCounting": (HAN, "十百千", False),
    "japaneseLegal": ("〇壱弐参四伍六七八九", "拾百阡", False),
    "koreanCounting": ("영일이삼사오육칠팔구", "십백천", False),
}
HEBREW_VALUES = (400, 300, 200, *range(100, 9, -10), *range(9, 0, -1))
HEBREW = dict(zip(HEBREW_VALUES, ALPHABETS["hebrew2"][::-1], strict=True))
UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
ORDINAL_ENDINGS = {"one": "first", "two": "second", "three": "third", "ve": "fth", "ght": "ghth", "nine": "ninth"}
ORDINAL_SIGNS = {"es": "º", "it": "º", "pt": "º", "fr": "e", "nl": "e", "ru": "-й"}
MAX_NUMBER = 9999


def counted(number: int, digits: str, powers: str, writes_zero: bool) -> str:
    text = ""
    for power, digit in reversed(list(enumerate(map(int, reversed(str(number)))))):
        if digit:
            is_implied = digit == 1 and power > 0 and digits[1] in "一일" and (not writes_zero or number < 20)
            text += ("" if is_implied else digits[digit]) + ("", *powers)[power]
        elif writes_zero and number % 10**power and not text.endswith(digits[0]):
            text += digits[0]
    return text


def in_words(number: int) -> str:
    for worth, name in ((1000, "thousand"), (100, "hundred")):
        if number >= worth:
            return f"{in_words(number // worth)} {name}" + (f" {in_words(number % worth)}" if number % worth else "")
    units = UNITS.split()
    return units[number] if number < 20 else TENS[number // 10 - 2] + (f"-{units[number % 10]}" if number % 10 else "")


def ordinal_in_words(number: int) -> str:
    words = in_words(number)
    for ending, ordinal in (ORDINAL_ENDINGS | {"y": "ieth"}).items():
        if words.endswith(ending):
            return words.removesuffix(ending) + ordinal
    return f"{words}th"


RULES: dict[str, Callable[[int], str]] = {
    "upperRoman": lambda number: additive(number, ROMAN).upper(),
    "lowerRoman": lambda number: additive(number, ROMAN),
    # 15 and 16 are written differently, because their regular forms spell a name of God.
    "hebrew1": lambda number: additive(number, HEBREW).replace("יה", "טו").replace("יו", "טז"),
    "hex": lambda number: f"{number:X}",
    "numberInDash": lambda number: f"- {number} -",
    "ordinal": lambda number: f"{number}{ordinal_in_words(number)[-2:]}",
    "cardinalText": lambda number: in_words(number).capitalize(),
    "ordinalText": lambda number: ordinal_in_words(number).capitalize(),
}


def format_number(number: int, format: str, language: str = "en") -> str:
    """A custom format is named by its first numbers, as "001, 002, 003, ...". An unknown one gives digits."""
    if format in ("none", "bullet"):
        return ""
    if format == "decimalZero" or format.startswith("0"):
        return str(number).zfill(2 if format == "decimalZero" else len(format.partition(",")[0]))
    if format in DIGITS:
        return str(number).translate(str.maketrans("0123456789", DIGITS[format]))
    if not 0 < number <= MAX_NUMBER or (language != "en" and format == "cardinalText"):
        return str(number)
    if language != "en" and format in ("ordinal", "ordinalText"):
        return "1er" if (language, number) == ("fr", 1) else f"{number}{ORDINAL_SIGNS.get(language, '.')}"
    if format in ALPHABETS:
        rounds, place = divmod(number - 1, len(ALPHABETS[format]))
        return ALPHABETS[format][place] * (rounds + 1)
    if format in CYCLES:
        return CYCLES[format][(number - 1) % len(CYCLES[format])]
    if format in SERIES:
        return SERIES[format][number - 1 : number] or str(number)
    if format in COUNTING:
        return counted(number, *COUNTING[format])
    return RULES.get(format, str)(number)
