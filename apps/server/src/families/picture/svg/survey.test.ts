import { expect, test } from "vitest";
import { surveySvg } from "./survey.ts";

const needsBrowser = (body: string) =>
  surveySvg(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:s="http://www.w3.org/2000/svg">${body}</svg>`).needsBrowser;

test.each([
  '<path d="M0 0h9" fill="url(#a)" stroke="rgb(1, 2, 3)" transform="rotate(4 1 1) scale(-1e-2)"/>',
  "<style>.a, g > .b { fill: #fff; stroke-width: 2px }</style>",
  '<text x="1" font-size="9" style="font-family:\'Noto Sans\';font-variant:normal;-inkscape-font-specification:Sans">Žofie 東京</text>',
  '<metadata><work about="var(--a)"/></metadata><sodipodi:namedview pagecolor="#fff"><grid/></sodipodi:namedview>',
  '<image href="data:image/png;base64,AAAA" data-name="a" onclick="go()"/><!-- <foreignObject/> -->',
  '<style>.a, .b { font-size: 9px }</style><g class="c b"><text>Quay</text></g>',
])("%s is plain", (body) => {
  expect(needsBrowser(body)).toBe(false);
});

test.each([
  "<foreignObject/>",
  "<s:foreignObject/>",
  "<text><textPath/></text>",
  "<animate/>",
  '<rect width="5mm"/>',
  '<symbol width="9"/>',
  '<text font-size="9">two\nwords</text>',
  '<text font-size="9"><tspan opacity=".5">a</tspan></text>',
  '<rect fill="var(--a)"/>',
  '<rect fill="&#118;ar(--a)"/>',
  '<rect fill="oklch(60% 0.2 20)"/>',
  '<rect width="calc(100% - 2px)"/>',
  '<rect width="2rem"/>',
  '<rect transform-origin="center"/>',
  '<rect style="transform: rotate(4deg)"/>',
  '<circle style="r: 4px"/>',
  "<style><![CDATA[@font-face { font-family: a }]]></style>",
  "<style>rect:has(a) { fill: red }</style>",
  "<style>g { rect { fill: red } }</style>",
  '<text x="1 9 20" font-size="9">abc</text>',
  '<text textLength="90" font-size="9">abc</text>',
  '<text dominant-baseline="middle" font-size="9">abc</text>',
  "<text>No size</text>",
  '<text font-size="9">&#x1F600;<tspan>a</tspan></text>',
  '<text font-size="9">שלום</text>',
  '<image href="data:image/avif;base64,AAAA"/>',
])("%s needs a browser", (body) => {
  expect(needsBrowser(body)).toBe(true);
});

test("a size on paper is plain only with a view box", () => {
  const withRoot = (attributes: string) => surveySvg(`<svg width="9mm" height="9mm" ${attributes}/>`).needsBrowser;
  expect([withRoot('viewBox="0 0 9 9"'), withRoot("")]).toEqual([false, true]);
});
