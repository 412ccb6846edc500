import sharp from "sharp";
import { expect, test } from "vitest";
import { refusal, useServer } from "../../../test/harness.ts";
import { program } from "../../../test/programs.ts";
import { ALLOWED, answer, content, FORBIDDEN, html, redirect, startSite } from "../../../test/site.ts";

const server = useServer({ FILEWRIGHT_ALLOWED_HOSTS: ALLOWED, FILEWRIGHT_MAX_MEGAPIXELS: "30" });
const capture = (url: string, options = {}) => server.run("capture", [], { url, ...options });
const textOf = ({ path }: { path: string }) => program(["pdftotext", path, "-"]);
const RED = content(
  "image/svg+xml",
  '<svg xmlns="http://www.w3.org/2000/svg"><rect width="999" height="999" fill="red"/></svg>',
);
const band = (height: number, colour: string) => `<div style="height:${height}px;background:${colour}"></div>`;

async function captureOf(page: string, options = {}, routes = {}) {
  const { origin } = await startSite(ALLOWED, {
    "/": html(`<body style="margin:0">${page}`),
    "/red.svg": RED,
    ...routes,
  });
  return capture(origin, options);
}

/** The picture's size, and its colour near the left edge at each of `rows`; negative ones count from the bottom. */
async function look({ content: bytes }: { content: Buffer }, ...rows: number[]) {
  const { format, width, height } = await sharp(bytes).metadata();
  const column = await sharp(bytes).extract({ left: 20, top: 0, width: 1, height }).removeAlpha().raw().toBuffer();
  const colourAt = (row: number) =>
    [0, 1, 2].map((channel) => (Number(column.at(row * 3 + channel)) > 127 ? "f" : "0")).join("");
  return { format, width, height, colours: rows.map(colourAt) };
}

test("a PDF has what scripts wrote, the screen's layout, and the page's title as its name", async () => {
  const result = await captureOf(`<title>Žofie / 東京</title><nav style="position:fixed;top:40px">pinned</nav>
    <style>.narrow { display: none } @media (max-width: 1000px), print { .wide { display: none } .narrow { display: block } }</style>
    <p class=wide>desktop<p class=narrow>mobile</p>${band(3000, "white")}<p id=late>
    <script>fetch("/red.svg").then(() => { late.textContent = "scripted" }); alert("ignored")</script>`);
  expect([result.name, result.warnings]).toEqual(["Žofie _ 東京.pdf", []]);
  expect((await textOf(result)).match(/\w+/g)).toEqual(["desktop", "pinned", "scripted"]);
  expect(await program(["pdfinfo", result.path])).toContain("(A4)");
});

test("the paper's size, the width, the viewport and a delay can be chosen", async () => {
  const page = `${band(3000, "blue")}<script>setTimeout(() => { document.querySelector("div").style.background = "lime" }, 900)</script>`;
  const picture = await captureOf(page, { format: "jpg", width: 400, full_page: false, delay: 1.5 });
  expect(await look(picture, 10)).toEqual({ format: "jpeg", width: 400, height: 720, colours: ["0f0"] });
  const { path } = await captureOf(page, { page_size: "letter", full_page: false });
  expect(await program(["pdfinfo", path])).toMatch(/Pages: +1\n.*\(letter\)/s);
});

test("pictures that wait to be seen are loaded", async () => {
  const result = await captureOf(
    `${band(4000, "white")}<img id=seen width=99 height=100 style="display:block">${band(4000, "white")}
    <img loading=lazy src="/red.svg?1" width=99 height=100 style="display:block">
    <script>new IntersectionObserver(([{ isIntersecting }]) => { if (isIntersecting) seen.src = "/red.svg?2" }).observe(seen)</script>`,
    { format: "png" },
  );
  expect(await look(result, 4050, -50)).toEqual({ format: "png", width: 1280, height: 8200, colours: ["f00", "f00"] });
});

test("a very tall page is whole, and shrinks only where JPEG cannot hold it", async () => {
  const page = band(12_000, "red") + band(57_900, "blue") + band(100, "lime");
  const png = await captureOf(page, { format: "png", width: 280 });
  expect(await look(png, 11_999, 12_000, -101, -1)).toMatchObject({
    height: 70_000,
    colours: ["f00", "00f", "00f", "0f0"],
  });
  const jpeg = await captureOf(page, { format: "jpeg", width: 280 });
  expect(await look(jpeg, -10)).toMatchObject({ width: 262, height: 65_500, colours: ["0f0"] });
  expect([png.warnings, jpeg.warnings]).toEqual([[], ["page_scaled"]]);
});

test("a page past the pixel limit is cut, with a warning", async () => {
  const result = await captureOf(band(16_000, "red"), { format: "jpeg", width: 2000 });
  expect([(await look(result)).height, result.warnings]).toEqual([15_000, ["page_cut"]]);
});

test("an app that scrolls a panel is shown in full", async () => {
  const page = `<div style="position:fixed;inset:0;display:flex;flex-direction:column"><header>Menu</header>
    <main style="flex:1;overflow:auto">${band(2000, "blue")}${band(100, "lime")}</main></div>`;
  expect((await look(await captureOf(page, { format: "png" }), -10)).colours).toEqual(["0f0"]);
});

test("an endless feed ends, with a warning", async () => {
  const page = `${band(900, "red")}<script>onscroll = () => document.body.insertAdjacentHTML("beforeend", '${band(400, "blue")}')</script>`;
  expect((await captureOf(page, { format: "png", width: 280 })).warnings).toEqual(["page_unfinished"]);
});

test("no job sees another's cookies or storage", async () => {
  const page = html(`<script>document.write("seen:" + document.cookie + (localStorage.mark ?? "") + ".");
    document.cookie = "mark=1"; localStorage.mark = 1</script>`);
  const { origin } = await startSite(ALLOWED, { "/": page });
  await capture(origin);
  expect(await textOf(await capture(origin))).toContain("seen:.");
});

test("a page that moves on is followed", async () => {
  const result = await captureOf(
    '<script>onload = () => location.replace("/next")</script>',
    {},
    { "/next": html("arrived") },
  );
  expect(await textOf(result)).toContain("arrived");
});

test("no part of a page reaches a private address", async () => {
  const site = await startSite(FORBIDDEN, { "/": html("secret") });
  const { origin: inside, port } = site;
  const result = await captureOf(
    `visible<iframe src="${inside}"></iframe><img src="http://localhost:${port}/"><img src="/away">
    <link rel=stylesheet href="${inside}"><link rel=preconnect href="${inside}">
    <script>fetch("${inside}"); new WebSocket("ws://${FORBIDDEN}:${port}"); open("${inside}");
    new Worker(URL.createObjectURL(new Blob(['fetch("${inside}")'])))</script>`,
    {},
    { "/away": redirect(inside) },
  );
  expect(await textOf(result)).toMatch(/^visible(?!.*secret)/s);
  expect([result.warnings, site.connections]).toEqual([["parts_blocked"], 0]);
});

test("a private page is refused, however it is come to", async () => {
  const inside = await startSite(FORBIDDEN, {});
  const routes = {
    "/redirect": redirect(inside.origin),
    "/refresh": html(`<meta http-equiv=refresh content="0;url=${inside.origin}">`),
    "/script": html(`<script>location = "${inside.origin}"</script>`),
    "/file": redirect("file:///none.txt"),
  };
  const { origin } = await startSite(ALLOWED, routes);
  for (const url of [
    inside.origin,
    `http://localhost:${inside.port}`,
    ...Object.keys(routes).map((path) => origin + path),
  ]) {
    expect((await refusal(capture(url))).code, url).toBe("url_not_allowed");
  }
  expect(inside.connections).toBe(0);
});

test("each failure names its cause", async () => {
  const { origin } = await startSite(ALLOWED, {
    "/busy": (_, response) => response.writeHead(503, { "content-type": "text/html" }).end("<p>Busy"),
    "/closed": answer(401, { "www-authenticate": "Basic" }),
    "/loop": redirect("/loop"),
    "/file": content("application/zip", "PK"),
    "/paper": content("application/pdf", "%PDF-1.4"),
  });
  const stopped = await startSite(ALLOWED, {});
  stopped.stop();
  const urls = [..."missing busy closed loop file paper".split(" ").map((path) => `${origin}/${path}`), stopped.origin];
  const reasons = [];
  for (const url of urls) {
    const { params } = await refusal(capture(url));
    reasons.push(params?.status ?? params?.reason);
  }
  expect(reasons).toEqual([404, 503, 401, "redirects", "not_a_page", "not_a_page", "refused"]);
});

test("Markdown has the text of the frames that show, in their place", async () => {
  const page = `<p>Before</p><iframe src="/set"></iframe><iframe hidden srcdoc="Unseen"></iframe><p>After</p>`;
  const { content: markdown } = await captureOf(
    page,
    { format: "md" },
    { "/set": html('<frameset><frame src="/inner"></frameset>'), "/inner": html("<p>Fares from $& up</p>") },
  );
  expect(markdown.toString().replaceAll("\\", "")).toMatch(/Before\s+Fares from \$& up\s+After/);
});
