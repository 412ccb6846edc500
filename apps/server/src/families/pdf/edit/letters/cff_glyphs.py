"""Finds what a glyph of a CFF font draws with: subroutines, and the two letters of an accented one."""

STEMS, MASKS = (1, 3, 18, 23), (19, 20)
CALL_OWN, RETURN, ESCAPE, END, SHORT_NUMBER, CALL_SHARED = 10, 11, 12, 14, 28, 29
# The other escaped operators calculate.
DRAWING_ESCAPES = (0, 34, 35, 36, 37)
MAX_DEPTH = 10


def number_of(written: bytes) -> int:
    first = written[0]
    if len(written) != 2:
        return first - 139 if len(written) == 1 else int.from_bytes(written[1:], "big", signed=True)
    return (first - 247) * 256 + written[1] + 108 if first < 251 else (251 - first) * 256 - written[1] - 108


class GlyphReader:
    def __init__(self, program: bytes, own: list[bytes], shared: list[bytes]) -> None:
        self.own_calls: set[int] = set()
        self.shared_calls: set[int] = set()
        # Their codes in the standard encoding.
        self.parts: list[int] = []
        self._calls = {CALL_OWN: (own, self.own_calls), CALL_SHARED: (shared, self.shared_calls)}
        self._stack: list[int] = []
        self._stems = 0
        self._run(program, 0)

    def _run(self, program: bytes, depth: int) -> bool:
        """Returns whether the glyph has ended."""
        at, stack = 0, self._stack
        while at < len(program) and (byte := program[at]) != RETURN:
            size = 5 if byte == 255 else 2 if byte > 246 or byte == ESCAPE else 3 if byte == SHORT_NUMBER else 1
            item, at = program[at : at + size], at + size
            if byte > 31 or byte == SHORT_NUMBER:
                stack.append(number_of(item))
            elif depth > MAX_DEPTH or (byte == ESCAPE and item[1] not in DRAWING_ESCAPES):
                raise ValueError("The glyph cannot be followed.")
            elif byte in self._calls:
                subroutines, called = self._calls[byte]
                bias = 107 if len(subroutines) < 1240 else 1131 if len(subroutines) < 33900 else 32768
                called.add(index := stack.pop() + bias)
                if self._run(subroutines[index], depth + 1):
                    return True
            elif byte == END:
                self.parts = stack[-2:] if len(stack) >= 4 else []
                return True
            else:
                self._stems += len(stack) // 2 if byte in STEMS or byte in MASKS else 0
                at += (self._stems + 7) // 8 if byte in MASKS else 0
                stack.clear()
        return False
