"""Compresses the text of a Kindle book. calibre's own search for repeats takes half the time of a conversion."""

import re

WINDOW, SHORTEST_REPEAT, LONGEST_REPEAT = 2047, 3, 10
# These bytes are codes themselves, so up to eight of them follow a count.
ESCAPED_RUN = re.compile(rb"[\x01-\x08\x80-\xff]{1,8}")


def compress(record: bytes) -> bytes:
    """Takes the longest repeat at each place."""
    output, place, end = bytearray(), 0, len(record)
    while place < end:
        start, length, found = max(place - WINDOW, 0), SHORTEST_REPEAT - 1, -1
        most = min(LONGEST_REPEAT, end - place)
        while length < most and (longer := record.rfind(record[place : place + length + 1], start, place)) >= 0:
            length, found = length + 1, longer
            # Comparing is quicker than searching again.
            while length < most and found + length < place and record[found + length] == record[place + length]:
                length += 1
        if found >= 0:
            output += (0x8000 | (place - found) << 3 | length - SHORTEST_REPEAT).to_bytes(2, "big")
            place += length
        elif record[place] == 0x20 and place + 1 < end and 0x40 <= record[place + 1] < 0x80:
            output.append(record[place + 1] | 0x80)
            place += 2
        elif run := ESCAPED_RUN.match(record, place):
            output += bytes([len(run[0])]) + run[0]
            place = run.end()
        else:
            output.append(record[place])
            place += 1
    return bytes(output)
