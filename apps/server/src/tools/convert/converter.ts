import type { ConvertOptionName, ConvertOptions, ErrorReply, TargetsReply, Warning } from "@filewright/protocol";
import { FORMATS, type Format, fieldParams, findFormat, warning } from "@filewright/protocol/catalogue";
import { ServiceError } from "../../errors.ts";
import { examineResult, unlock } from "../../families/examine.ts";
import type { Facts, KnownFile, StagedFile } from "../../families/facts.ts";
import { familyOf } from "../../families/index.ts";
import { needsTranscriber } from "../../families/media/needs-transcriber.ts";
import { needsOcr } from "../../families/pdf/convert/read-scans.ts";
import type { CostClass } from "../../platform/queue/job-queue.ts";
import type { Workspace } from "../../platform/sandbox/workspace.ts";
import { optionsOf, type Plan, type PlannedStep, type Planner } from "./planner.ts";
import { runBestPlan } from "./run-best-plan.ts";
import type { ConvertedFile } from "./run-plan.ts";
import { placePictures } from "./side-files.ts";

const LIGHT_BYTES = 20 * 2 ** 20;
const LIGHT_PAGES = 20;
const TRANSCRIPT_FORMATS = ["txt", "md", "docx", "srt", "vtt"];

export interface Offer {
  target: Format;
  plan: Plan;
  losses: Warning[];
  options: ConvertOptionName[];
}

/** Only the text is taken from a photo, so its colours and layers are no loss. */
const isPhotoOfText = (facts: Facts, plan: PlannedStep[]): boolean =>
  facts.family === "picture" && plan.some(({ target }) => needsOcr(facts, target));

function expectedLosses(facts: Facts, plan: PlannedStep[], options: ConvertOptions): Warning[] {
  if (isPhotoOfText(facts, plan)) return [];
  const family = familyOf(facts.format);
  return plan.flatMap(({ route, target }) => [
    ...(family?.losses(facts, target, options) ?? []),
    ...(route.losses?.(facts, target) ?? []),
  ]);
}

/** Converts files with the installed engines. Other tools use it for the inputs that they cannot read. */
export class Converter {
  constructor(
    /** Plans with the installed engines. */
    readonly planner: Planner,
    /** Plans with all engines, to distinguish a missing engine from an unsupported pair. */
    private readonly fullPlanner: Planner,
  ) {}

  /** The targets of this particular file, in the catalogue's order. */
  offers(facts: Facts): Offer[] {
    return FORMATS.flatMap((target) => {
      const plan = this.planner.plan(facts, target.id);
      if (!plan || familyOf(facts.format)?.refusal?.(facts, target)) return [];
      return {
        target,
        plan,
        losses: expectedLosses(facts, plan, {}),
        options: this.planner.optionsFor(plan, facts.format),
      };
    });
  }

  /** The targets of a file that has not been uploaded. It is taken to be a plain file of its format. */
  typicalTargets({ id: format, kind }: Format, isAnimated: boolean): TargetsReply["targets"] {
    // A route that asks for a fact that is missing here takes it as absent.
    const facts = { format, ...(kind === "raster" && { family: "picture", frames: isAnimated ? 2 : 1 }) } as Facts;
    return FORMATS.flatMap(({ id }) => {
      const plan = this.planner.plan(facts, id);
      if (!plan) return [];
      const steps = isPhotoOfText(facts, plan) ? [] : plan;
      return {
        id,
        options: this.planner.optionsFor(plan, format),
        losses: steps.flatMap(({ route, target }) => route.losses?.(facts, target) ?? []).map(({ code }) => code),
        steps: steps.map(({ target }) => target.id),
      };
    });
  }

  /** Why this particular file cannot reach some of its format's targets, or a recording cannot become text. */
  refusals(facts: Facts): Record<string, ErrorReply> {
    const reachable = this.planner.plansFrom(facts.format);
    const entries = FORMATS.flatMap((target) => {
      const refusal = reachable.has(target.id)
        ? familyOf(facts.format)?.refusal?.(facts, target)
        : TRANSCRIPT_FORMATS.includes(target.id) && needsTranscriber(facts, target);
      return refusal ? [[target.id, refusal.toReply()]] : [];
    });
    return Object.fromEntries(entries);
  }

  /** Whether any engines, installed or not, can convert from this format to the target. */
  hasRoute({ format }: Facts, target: string): boolean {
    return this.fullPlanner.plansFrom(format).has(target);
  }

  /** Throws if there is no route. A file that is in the target's format already may need no step. */
  plan(facts: Facts, targetName: string, options: ConvertOptions = {}): PlannedStep[] {
    const target = findFormat(targetName);
    const params = { from: facts.format.toUpperCase(), to: (target?.id ?? targetName.slice(0, 40)).toUpperCase() };
    if (target && this.hasRoute(facts, target.id)) {
      const refusal = familyOf(facts.format)?.refusal?.(facts, target);
      if (refusal) throw refusal;
      const plan = this.planner.plan(facts, target.id, options);
      if (plan) return plan;
      if (this.fullPlanner.plan(facts, target.id)) {
        const message = `This server lacks the engine for ${params.from} to ${params.to}. Ask its operator to install it.`;
        throw new ServiceError("engine_missing", message, params);
      }
    }
    if (target?.id === facts.format) return [];
    const transcriber = target && needsTranscriber(facts, target);
    if (transcriber) throw transcriber;
    const message = `Converting ${params.from} to ${params.to} is unsupported. Choose one of the formats offered for this file.`;
    throw new ServiceError("unsupported_conversion", message, params);
  }

  cost(file: KnownFile, target: string, options: ConvertOptions): CostClass {
    const plan = this.plan(file.facts, target);
    if (plan.some((step) => needsOcr(file.facts, step.target, options.pages))) return "heavy";
    const [first] = plan;
    const isSmall = file.size <= LIGHT_BYTES && (file.facts.pages ?? 1) <= LIGHT_PAGES;
    return first?.route.cost?.(file, first.target, options) ?? (isSmall ? "light" : "heavy");
  }

  /** Returns verified results with their download names, and reports what was lost. */
  async convert(
    workspace: Workspace,
    file: StagedFile,
    target: string,
    options: ConvertOptions,
  ): Promise<ConvertedFile[]> {
    const source = await unlock(workspace, file, options.password);
    const { format } = source.facts;
    const excerpt = this.planner.excerptsFrom(format).find(({ option }) => option in options);
    if (excerpt) {
      const { [excerpt.option]: isWanted, ...others } = options;
      if (!isWanted) return this.convert(workspace, source, target, others);
      const path = await excerpt.cut({ input: source, options, workspace });
      const { encoding: _applied, ...remaining } = others as ConvertOptions;
      return this.convert(
        workspace,
        await examineResult(workspace, { path, name: source.name, format }),
        target,
        remaining,
      );
    }
    const first = this.plan(source.facts, target, options);
    const fallbacks = (): Plan[] => this.planner.fallbacks(source.facts, first, options);
    const { plan, results } = await runBestPlan(first, fallbacks, source, options, workspace);
    expectedLosses(source.facts, plan, options).forEach(workspace.warn);
    const honoured: string[] = [...optionsOf(plan), "password"];
    for (const option of Object.keys(options).filter((name) => !honoured.includes(name))) {
      workspace.warn(warning("option_ignored", fieldParams("convert", option)));
    }
    const toPng = (picture: StagedFile): Promise<StagedFile[]> =>
      this.convert(workspace.reportingTo({ progress() {}, warn() {}, note() {} }), picture, "png", {});
    return Promise.all(results.map((result) => placePictures(workspace, result, options, toPng)));
  }
}
