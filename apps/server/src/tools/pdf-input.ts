import { withInputName } from "@filewright/protocol/rules/inputs";
import { refuseUnlessPdf, refuseUnlessPdfPages } from "@filewright/protocol/rules/pdf/inputs";
import { passwordRequired, ServiceError } from "../errors.ts";
import { unlock } from "../families/examine.ts";
import type { StagedFile } from "../families/facts.ts";
import type { CostClass } from "../platform/queue/job-queue.ts";
import type { Workspace } from "../platform/sandbox/workspace.ts";
import { type Input, known, type StagedInput } from "./tool.ts";

const LIGHT_BYTES = 50 * 2 ** 20;
const LIGHT_FILES = 20;

/** The `checkInput` of a tool that takes only PDFs. */
export function checkIsPdf(input: Input): void {
  refuseUnlessPdf(known(input).facts);
}

/** The `checkInput` of a tool that works on a PDF's pages, which a dynamic form does not have. */
export function checkHasPdfPages(input: Input): void {
  refuseUnlessPdfPages(known(input).facts);
}

/** Refuses a protected PDF without a password, and returns the cost of rewriting it. */
export function admitPdf(input: Input | undefined, password: string | undefined): CostClass {
  const { facts, size } = known(input);
  if (facts.locked && !password) throw passwordRequired();
  return size > LIGHT_BYTES ? "heavy" : "light";
}

/** The cost of joining these files' pages, which are all open at once. */
export function joiningCost(inputs: Pick<Input, "size">[]): CostClass {
  const bytes = inputs.reduce((sum, { size }) => sum + size, 0);
  return bytes > LIGHT_BYTES || inputs.length > LIGHT_FILES ? "heavy" : "light";
}

/** The PDF with its full facts, which a protected file shows only with its password. */
export async function openPdfPages(
  workspace: Workspace,
  input: StagedInput | undefined,
  password: string | undefined,
): Promise<StagedFile> {
  const file = await unlock(workspace, known(input), password);
  refuseUnlessPdfPages(file.facts);
  return file;
}

/** Damage inside a page shows only when the editor reads it. This names the input, which the editor knows as `file`. */
export async function namingDamagedInput<Result>(inputs: Input[], editing: Promise<Result>): Promise<Result> {
  try {
    return await editing;
  } catch (error) {
    const index = Number(error instanceof ServiceError ? error.params?.file : undefined);
    const input = inputs[index];
    if (!input) throw error;
    return withInputName(input, index, () => editing);
  }
}
