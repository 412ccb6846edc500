import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import type { TestProject } from "vitest/node";
import { newUser, PASSWORD } from "../../../apps/server/test/accounts/users.ts";
import { ffmpeg, halves, TONE } from "../../../apps/server/test/media.ts";
import { encrypted, pdfOfWords } from "../../../apps/server/test/pdf.ts";
import { pdfForm } from "../../../apps/server/test/pdf-form.ts";
import { card } from "../../../apps/server/test/pictures.ts";
import { scratchFolder } from "../../../apps/server/test/programs.ts";
import { ALLOWED, answer, content, html } from "../../../apps/server/test/site.ts";
import { TestServer } from "../../../apps/server/test/test-server.ts";
import { startDrives, TOKEN } from "../../sdk/test/support/drives.ts";

/** A server whose sign-up was closed after one user had signed up. */
async function openClosedServer() {
  const settings = { FILEWRIGHT_DATA_DIR: scratchFolder() };
  const server = await new TestServer().open(settings);
  const { email } = await newUser(server);
  await server.close();
  return { server: await server.open({ ...settings, FILEWRIGHT_SIGNUP: "off" }), email };
}

/** A page with a video that has no captions. The real yt-dlp reads it, since YouTube is out of reach. */
async function videoSite(): Promise<RequestListener> {
  const clip = await readFile(await ffmpeg("clip.mp4", halves(), TONE, "-pix_fmt yuv420p"));
  const routes: Record<string, RequestListener> = {
    "/watch": html('<title>video</title><video src="/clip.mp4"></video>'),
    "/clip.mp4": content("video/mp4", clip),
  };
  return (request, response) => (routes[request.url ?? ""] ?? answer(404))(request, response);
}

/** Files that a browser cannot make by itself, in base64. */
async function makeSamples() {
  const pdf = await pdfOfWords(["one", "two", "three"]);
  return {
    pdf: await readFile(pdf, "base64"),
    lockedPdf: await readFile(await encrypted(pdf, "sesame"), "base64"),
    form: await readFile(await pdfForm(), "base64"),
    gif: await readFile(await card("card.gif"), "base64"),
    wav: await readFile(await ffmpeg("tone.wav", TONE), "base64"),
  };
}

/** Starts what the tests in the browser talk to, all on other origins than their page. */
export default async function setup(project: TestProject) {
  const sites: Server[] = [];
  async function listen(listener: RequestListener, host = "127.0.0.1") {
    const site = createServer(listener);
    sites.push(site);
    await once(site.listen(0, host), "listening");
    return `http://${host}:${(site.address() as AddressInfo).port}`;
  }

  const [server, closed, drives, video, samples] = await Promise.all([
    new TestServer().open({ FILEWRIGHT_ALLOWED_HOSTS: ALLOWED }),
    openClosedServer(),
    startDrives(listen),
    videoSite(),
    makeSamples(),
  ]);
  drives.hasEmptyFolder = true;
  project.provide("serverUrl", server.url);
  project.provide("closedServer", { url: closed.server.url, email: closed.email, password: PASSWORD });
  project.provide("drives", { url: drives.rewriteUrl("https://"), token: TOKEN });
  project.provide("videoUrl", `${await listen(video, ALLOWED)}/watch`);
  project.provide("samples", samples);

  return async () => {
    await Promise.all([server.close(), closed.server.close()]);
    for (const site of sites) site.close().closeAllConnections();
  };
}
