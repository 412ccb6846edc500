import type { Placement } from "@filewright/protocol/rules/picture/paper";
import { blobOf } from "../blob-of.ts";
import { turnOf } from "../pixels/draw.ts";
import type { PdfImage } from "./images.ts";

const DEVICE_SPACES: Record<number, string> = { 1: "/DeviceGray", 3: "/DeviceRGB", 4: "/DeviceCMYK" };
/** The second line tells other programs that the file is not text. */
const HEADER = "%PDF-1.4\n%éé\n";
const [CATALOGUE, PAGE_TREE] = ["1 0 R", "2 0 R"];

export interface PdfPage extends Placement {
  image: PdfImage;
}

const numbers = (...values: number[]): string => values.map((value) => Number(value.toFixed(4))).join(" ");

/** Maps the image's unit square onto the middle of the page, upright. A PDF's y axis points up. */
function matrixOf({ page, picture: { width, height }, image }: PdfPage): string {
  const { swaps, flipsAcross, flipsDown } = turnOf(image.orientation ?? 1);
  const across = flipsAcross === swaps ? width : -width;
  const up = flipsDown === swaps ? height : -height;
  const origin = [(page.width - across) / 2, (page.height - up) / 2];
  return numbers(...(swaps ? [0, up, across, 0] : [across, 0, 0, up]), ...origin);
}

/** A page for each picture. The pictures' bytes are not copied, which a PDF library would do. */
export function writePdf(pages: PdfPage[]): Blob {
  const objects: (string | Blob)[][] = [[`<< /Type /Catalog /Pages ${PAGE_TREE} >>`], []];
  const add = (...parts: (string | Blob)[]): string => `${objects.push(parts)} 0 R`;
  const addStream = (entries: string, content: Blob): string =>
    add(`<< ${entries} /Length ${content.size} >>\nstream\n`, content, "\nendstream");

  function addImage({ width, height, channels, decoding, content, profile, mask }: PdfImage): string {
    const own = DEVICE_SPACES[channels];
    const space = profile ? `[/ICCBased ${addStream(`/N ${channels} /Alternate ${own}`, profile)}]` : own;
    const shape = `/Width ${width} /Height ${height} /BitsPerComponent 8 /ColorSpace ${space}`;
    return addStream(`/Subtype /Image ${shape} ${decoding}${mask ? ` /SMask ${addImage(mask)}` : ""}`, content);
  }

  const kids = pages.map((each) => {
    const resources = `/Resources << /XObject << /Picture ${addImage(each.image)} >> >>`;
    const contents = addStream("", blobOf([`q ${matrixOf(each)} cm /Picture Do Q`]));
    const box = numbers(0, 0, each.page.width, each.page.height);
    return add(`<< /Type /Page /Parent ${PAGE_TREE} /MediaBox [${box}] ${resources} /Contents ${contents} >>`);
  });
  objects[1] = [`<< /Type /Pages /Count ${kids.length} /Kids [${kids.join(" ")}] >>`];

  const written = objects.map((parts, index) => blobOf([`${index + 1} 0 obj\n`, ...parts, "\nendobj\n"]));
  let offset = blobOf([HEADER]).size;
  let table = `xref\n0 ${written.length + 1}\n0000000000 65535 f \n`;
  for (const { size } of written) {
    table += `${String(offset).padStart(10, "0")} 00000 n \n`;
    offset += size;
  }
  const trailer = `trailer\n<< /Size ${written.length + 1} /Root ${CATALOGUE} >>\nstartxref\n${offset}\n%%EOF\n`;
  return blobOf([HEADER, ...written, table, trailer], "application/pdf");
}
