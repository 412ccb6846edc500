import { expect, test } from "vitest";
import { written } from "../../../../../test/documents/make.ts";
import { program } from "../../../../../test/programs.ts";

const ROUND_TRIPS = `import random, sys
sys.dont_write_bytecode = True
sys.path.insert(0, ${JSON.stringify(import.meta.dirname)})
from calibre.ebooks.compression.palmdoc import compress_doc, decompress_doc
from compress_text import compress
random.seed(23)
alphabets = [b"a", b"ab ", b" @\\x7f\\x80\\x00\\x01\\x08\\x09", "東京 tide".encode(), bytes(range(256))]
records = [bytes(random.choices(one, k=size)) for one in alphabets for size in (1, 2, 3, 11, 300, 2050, 4096)]
print(sum(decompress_doc(compress(one)) != one for one in records), end=" ")
# calibre's compressor overruns its buffer on bytes that grow, so sizes are compared on prose.
prose = " ".join(random.choices("The ferry leaves the northern pier at six, café 東京".split(), k=700)).encode()
print(len(compress(prose)) - len(compress_doc(prose)))`;

test("calibre reads back seeded records, and prose is no larger than its own", async () => {
  const [wrong, growth] = (await program(["calibre-debug", "--exec-file", await written("trips.py", ROUND_TRIPS)]))
    .split(" ")
    .map(Number);
  expect(wrong).toBe(0);
  expect(growth).toBeLessThanOrEqual(0);
});
