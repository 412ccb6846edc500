import { readFileSync, writeFileSync } from "node:fs";
import { type RawEntry, totalSize } from "@filewright/protocol/rules/archive/entry";
import { sanitise } from "@filewright/protocol/rules/archive/sanitise";
import { serveRequests } from "../../../platform/sandbox/serve-requests.ts";
import type { SanitiseReply, SanitiseRequest } from "./entry-list.ts";

await serveRequests<SanitiseRequest>(
  async ({ keptLinks = "none", forWindows, defaultName = "" }): Promise<SanitiseReply> => {
    const raw: RawEntry[] = JSON.parse(readFileSync("raw-entries.json", "utf8"));
    for (const entry of raw) if (entry.kind === "file") entry.name ||= defaultName;
    const { entries, warnings } = sanitise(raw, keptLinks, forWindows);
    writeFileSync("entries.jsonl", entries.map((entry) => `${JSON.stringify(entry)}\n`).join(""));
    const files = entries.filter(({ kind }) => kind === "file").length;
    return { contents: { entries: entries.length, files, bytes: totalSize(entries) }, warnings };
  },
);
