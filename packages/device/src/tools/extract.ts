import { splitName, warning } from "@filewright/protocol/catalogue";
import { totalSize } from "@filewright/protocol/rules/archive/entry";
import { sanitise } from "@filewright/protocol/rules/archive/sanitise";
import { emptyArchive } from "@filewright/protocol/rules/archive/verify";
import { passwordRequired } from "@filewright/protocol/rules/errors";
import type { FileEntry } from "@zip.js/zip.js";
import { needsServer, tooLargeForDevice } from "../errors.ts";
import { inspectZip } from "../families/archive/index.ts";
import { likelyEncoding } from "../families/archive/name-encoding.ts";
import { hasLegacyName, listZip, readEntry, toRawEntry } from "../families/archive/read-zip.ts";
import { MAX_UNPACKED_BYTES } from "../limits.ts";
import { appendTo, createSink, sinkMemory } from "../scratch/sink.ts";
import { type Input, known, type Tool } from "./tool.ts";

const BYTES_PER_SECOND = 150e6;
const ENTRIES_PER_SECOND = 1000;
const ENTRY_MEMORY = 4000;

export const extractTool: Tool<"extract"> = {
  name: "extract",

  checkInput(input) {
    const { isZip, format } = input.findings;
    // A document or a book may be a ZIP inside, although it cannot be converted here.
    if (isZip && format !== "zip") return;
    const { facts } = known(input);
    if (!isZip) throw needsServer(`Extracting ${facts.format.toUpperCase()} files`);
  },

  async admit({ inputs, options: { password, encoding } }) {
    const { locked, contents, hasLegacyNames } = await inspectZip((inputs[0] as Input).content, password);
    if (locked) throw passwordRequired();
    if (contents.bytes > MAX_UNPACKED_BYTES) throw tooLargeForDevice();
    return {
      seconds: contents.bytes / BYTES_PER_SECOND + contents.entries / ENTRIES_PER_SECOND,
      memory: (await sinkMemory(contents.bytes)) + contents.entries * ENTRY_MEMORY,
      // A server detects the encoding of such names.
      isWorse: hasLegacyNames && !encoding,
    };
  },

  async run({ inputs, options: { password, encoding } }, { progress, warn }) {
    const { content, name } = inputs[0] as Input;
    let listed = await listZip(content, encoding);
    const oldNames = encoding ? [] : listed.filter(hasLegacyName).map(({ rawFilename }) => rawFilename);
    if (oldNames.length > 0) {
      const guess = likelyEncoding(oldNames, navigator.language);
      warn(warning("names_encoding_guessed", { encoding: guess }));
      listed = await listZip(content, guess);
    }
    const raw = await Promise.all(listed.map((entry, index) => toRawEntry(entry, index, password)));
    for (const entry of raw) if (entry.kind === "file") entry.name ||= splitName(name).stem;
    const { entries, warnings } = sanitise(raw, "none");
    warnings.forEach(warn);
    const files = entries.filter((entry) => entry.kind === "file");
    if (files.length === 0) throw emptyArchive();

    // All files go into one sink, and each result is a slice of it. Copies of a file share their slice.
    const total = totalSize(raw);
    const sink = await createSink(total);
    const starts = new Map<string, number>();
    for (const { place } of files) {
      if (starts.has(place.file)) continue;
      starts.set(place.file, sink.size);
      await readEntry(listed[Number(place.file)] as FileEntry, appendTo(sink), password);
      progress(sink.size / (total || 1));
    }
    const all = await sink.finish();
    return files.map(({ name, place, size, modified = 0 }) => {
      const start = starts.get(place.file) ?? 0;
      return { file: new File([all.slice(start, start + size)], name, { lastModified: modified * 1000 }) };
    });
  },
};
