import type { ConvertOptionName, ConvertOptions, Warning } from "@filewright/protocol";
import type { Format } from "@filewright/protocol/catalogue";
import type { CostClass } from "../platform/queue/job-queue.ts";
import type { Needs } from "../platform/sandbox/needs.ts";
import type { WarmProgram } from "../platform/sandbox/warm-program.ts";
import type { Workspace } from "../platform/sandbox/workspace.ts";
import type { Facts, KnownFile, StagedFile } from "./facts.ts";

/** What a route costs in fidelity. The planner adds these up, and takes the least. */
export const LOSS = {
  /** The same content in another container. */
  none: 0,
  /** The engine knows both formats well. */
  slight: 1,
  /** The content stays, but some formatting is lost. */
  some: 3,
  /** The content is rebuilt or changes its nature, as from a PDF's lines to paragraphs. */
  much: 7,
} as const;

export interface Step {
  input: StagedFile;
  target: Format;
  /** The first and last format of the whole conversion. A loss in an intermediate file may not matter to the user. */
  ends: { source: Format; target: Format };
  /** Only those that the route declares. */
  options: ConvertOptions;
  workspace: Workspace;
}

export interface StepOutput {
  path: string;
  /** Goes into the name of one of several outputs, such as a sheet's title. They are numbered in any case. */
  label?: string;
  /**
   * The paths of the pictures of a Markdown document. The document links to each as
   * `![alt](side-file:picture-1.png)`, by the file's own name, which is plain ASCII with the format's extension.
   * After the last step they are embedded, or get their final names if the option `pictures` is `files`.
   */
  sideFiles?: string[];
}

/** Every pair of `from` and `to`, a format to itself included where it is in both. */
export interface Route {
  from: string[];
  to: string[];
  loss: number;
  /** It wins against another engine's route of equal loss. */
  preferred?: boolean;
  options?: ConvertOptionName[];
  /** For a route from a format to itself: the options that it applies to the result of a plan that lacks them. */
  finishes?: ConvertOptionName[];
  /** Whether it suits this file. Asked only of a conversion's first step, since later files do not exist yet. */
  when?(facts: Facts, target: Format): boolean;
  /** What this route loses, besides what the target cannot store. `facts` are the upload's. */
  losses?(facts: Facts, target: Format): Warning[];
  /** By default the upload's size and pages decide. Asked only of a first step. */
  cost?(file: KnownFile, target: Format, options: ConvertOptions): CostClass;
  /** Started while the user is still choosing, if this route is the likely one. */
  warm?: WarmProgram;
  /** If its program fails, the next best plan is run. Other routes report the failure. */
  fallsBackOnFailure?: boolean;
  convert(step: Step): Promise<StepOutput[]>;
}

/** A part of a file that an option asks for. It takes the file's place in the plan and in the content check. */
export interface Excerpt {
  from: string;
  option: ConvertOptionName;
  /** Returns the path of a file of the same format. If that is text, it is in UTF-8. */
  cut(step: Pick<Step, "input" | "options" | "workspace">): Promise<string>;
}

export interface Engine {
  id: string;
  name: string;
  /** An SPDX expression. */
  licence: string;
  needs: Needs;
  /** None for an engine that only serves a tool. */
  routes: Route[];
  excerpts?: Excerpt[];
}
