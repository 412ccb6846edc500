import { readFile, writeFile } from "node:fs/promises";
import { type RawEntry, totalSize } from "@filewright/protocol/rules/archive/entry";
import { sanitise } from "@filewright/protocol/rules/archive/sanitise";
import { serveRequests } from "../../../platform/sandbox/serve-requests.ts";
import type { SanitiseReply, SanitiseRequest } from "./entry-list.ts";

await serveRequests<SanitiseRequest>(
  async ({ keepsLinks = false, forWindows, defaultName = "" }): Promise<SanitiseReply> => {
    const raw: RawEntry[] = JSON.parse(await readFile("raw-entries.json", "utf8"));
    for (const entry of raw) if (entry.kind === "file") entry.name ||= defaultName;
    const { entries, warnings } = sanitise(raw, keepsLinks, forWindows);
    await writeFile("entries.jsonl", entries.map((entry) => `${JSON.stringify(entry)}\n`).join(""));
    const files = entries.filter(({ kind }) => kind === "file").length;
    return { contents: { entries: entries.length, files, bytes: totalSize(entries) }, warnings };
  },
);
