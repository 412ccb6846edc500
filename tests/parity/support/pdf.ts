import { program } from "../../../apps/server/test/programs.ts";

const OBJECTS = `
import sys, zlib, pikepdf
from decimal import Decimal
WRITERS_OWN = {"/Length", "/Filter", "/DecodeParms", "/Extensions"}
pdf = pikepdf.open(sys.argv[1], password=sys.argv[2])
seen = {}
def show(path, value):
    if isinstance(value, pikepdf.Array):
        for index, item in enumerate(value): show(f"{path}[{index}]", item)
    elif isinstance(value, (pikepdf.Dictionary, pikepdf.Stream)):
        if value.is_indirect and value.objgen in seen: print(path, "is", seen[value.objgen])
        elif value.is_indirect: waiting.append((seen.setdefault(value.objgen, path[-60:]), value))
        else: waiting.append((path[-60:], value))
    elif isinstance(value, pikepdf.String): print(path, repr(str(value)))
    elif isinstance(value, pikepdf.Name): print(path, value.unparse())
    else: print(path, float(value) if isinstance(value, (int, Decimal)) else value)
def data_of(stream):
    try: return stream.read_bytes()
    except pikepdf.PdfError: return stream.read_raw_bytes()
waiting = []
for number, page in enumerate(pdf.pages, 1): show(f"page {number}", page.obj)
show("root", pdf.Root)
show("info", pdf.docinfo)
print(pdf.is_encrypted and (pdf.encryption.R, pdf.encryption.bits, pdf.allow))
for path, value in waiting:
    if isinstance(value, pikepdf.Stream): print(path, zlib.crc32(data_of(value)))
    for key in sorted(set(value.keys()) - WRITERS_OWN): show(path + key, value[key])`;

/** A line for each value of a PDF, and one for its protection. Object numbers and compression do not show. */
export async function objectsOf(path: string, password = "") {
  return (await program(["python3", "-c", OBJECTS, path, password])).split("\n");
}

/** Throws if qpdf finds the slightest fault. */
export const checkWithQpdf = (path: string, password = "") =>
  program(["qpdf", "--check", `--password=${password}`, path]);
