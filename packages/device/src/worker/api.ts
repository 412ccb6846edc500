import type { UploadReply } from "@filewright/protocol";
import type { TextLine } from "@filewright/sdk";
import { examine, type Findings, unlock } from "../families/examine.ts";
import type { Look, PageRequest } from "../families/family.ts";
import { familyOf } from "../families/index.ts";
import { type Input, known } from "../tools/tool.ts";
import { describeInput, listFormats } from "./catalogue.ts";
import { forecast } from "./forecast.ts";
import { admit, run } from "./jobs.ts";

/** What the page can ask of a Worker. A Worker keeps nothing between calls, so any of them can answer. */
export const api = {
  /** The first call. The built code finds its libraries in this table. */
  start(assetUrls: Record<string, string>): void {
    Object.assign(globalThis, { assetUrls });
  },
  listFormats,
  forecast,
  admit,
  run,
  async examine(content: Blob, name: string): Promise<{ findings: Findings; reply: Omit<UploadReply, "filename"> }> {
    const findings = await examine(content, name);
    return { findings, reply: await describeInput({ content, name, findings }) };
  },
  async thumbnail(input: Input): Promise<Blob | undefined> {
    const { facts } = input.findings;
    return facts && !facts.locked ? familyOf(facts.format)?.thumbnail?.(known(input)) : undefined;
  },
  async look(input: Input, password?: string): Promise<Look> {
    const family = familyOf(input.findings.format ?? "");
    return family?.look ? family.look(await unlock(known(input), password), password) : { kind: "none" };
  },
  async drawPage(input: Input, request: PageRequest & { width: number }): Promise<Blob | undefined> {
    const file = known(input);
    return familyOf(file.facts.format)?.drawPage?.(file, request);
  },
  async readPage(input: Input, request: PageRequest): Promise<TextLine[]> {
    const file = known(input);
    return (await familyOf(file.facts.format)?.readPage?.(file, request)) ?? [];
  },
};

export type Api = typeof api;
