import type { ConvertOptionName, ConvertOptions } from "@filewright/protocol";
import { type Format, formatOf } from "@filewright/protocol/catalogue";
import type { Engine, Excerpt, Route } from "../../families/engine.ts";
import type { Facts } from "../../families/facts.ts";
import { chainsFrom, INTERMEDIATE_RANKS } from "./chains.ts";

const MAX_STEPS = 3;
const MAX_FALLBACKS = 2;

export interface PlannedStep {
  engine: Engine;
  route: Route;
  target: Format;
}

export type Plan = [PlannedStep, ...PlannedStep[]];

const endOf = (steps: PlannedStep[]): string => steps.at(-1)?.target.id ?? "";
const enginesOf = (steps: PlannedStep[]): string => [...new Set(steps.map(({ engine }) => engine.id))].sort().join();
const suits = ([first]: Plan, facts: Facts): boolean => first.route.when?.(facts, first.target) ?? true;

const sumOf = (steps: PlannedStep[], valueFor: (step: PlannedStep) => number): number =>
  steps.reduce((sum, step) => sum + valueFor(step), 0);
const rankOf = (plan: Plan): number => sumOf(plan.slice(0, -1), ({ target }) => INTERMEDIATE_RANKS[target.id] ?? 0);
const preferenceOf = (plan: Plan): number => sumOf(plan, ({ route }) => Number(route.preferred ?? false));

export const lossOf = (steps: PlannedStep[]): number => sumOf(steps, ({ route }) => route.loss);

/** Such as `libreoffice > pdf > mupdf > png`. */
export const describePlan = (steps: PlannedStep[]): string =>
  steps.map(({ engine, target }) => `${engine.id} > ${target.id}`).join(" > ");

/**
 * Sorts the better plan first: less loss, then fewer steps, then better intermediate formats, then more preferred
 * routes. The alphabet decides the rest, so the order of declarations never does.
 */
function comparePlans(a: Plan, b: Plan): number {
  return (
    lossOf(a) - lossOf(b) ||
    a.length - b.length ||
    rankOf(b) - rankOf(a) ||
    preferenceOf(b) - preferenceOf(a) ||
    Number(describePlan(a) > describePlan(b)) - Number(describePlan(a) < describePlan(b))
  );
}

function bestByTarget(plans: Plan[]): Map<string, Plan[]> {
  const byTarget = new Map<string, Plan[]>();
  for (const plan of plans) {
    const id = endOf(plan);
    const better = byTarget.get(id) ?? [];
    // A plan that suits every file is always taken before any worse one.
    if (better.every(([first]) => first.route.when)) byTarget.set(id, [...better, plan]);
  }
  return byTarget;
}

/** The options that some step honours. */
export function optionsOf(steps: PlannedStep[]): ConvertOptionName[] {
  return [...new Set(steps.flatMap(({ route }) => route.options ?? []))];
}

/** Chooses the steps that convert one format to another. */
export class Planner {
  readonly #plans = new Map<string, Map<string, Plan[]>>();
  readonly #finishing: Map<string, PlannedStep>;

  constructor(private readonly engines: Engine[]) {
    const finishing = engines.flatMap((engine) =>
      engine.routes.flatMap((route) =>
        route.finishes ? route.to.map((id) => ({ engine, route, target: formatOf(id) })) : [],
      ),
    );
    this.#finishing = new Map(finishing.map((step) => [step.target.id, step]));
  }

  /** For each target of a format, the plans that some file of it may take, best first. */
  plansFrom(source: string): Map<string, Plan[]> {
    const plans = this.#plans.get(source) ?? bestByTarget(this.#search(formatOf(source)));
    this.#plans.set(source, plans);
    return plans;
  }

  plan(facts: Facts, target: string, options: ConvertOptions = {}): Plan | undefined {
    const candidates = this.plansFrom(facts.format).get(target);
    const plan = candidates?.find((candidate) => suits(candidate, facts));
    return plan && this.#finished(plan, options);
  }

  /** Other plans for the same target, best first. Each has other engines, and honours the same options. */
  fallbacks(facts: Facts, taken: PlannedStep[], options: ConvertOptions): Plan[] {
    const asked = optionsOf(taken).filter((name) => name in options);
    const byEngines = new Map<string, Plan>();
    for (const found of this.#search(formatOf(facts.format))) {
      if (endOf(found) !== endOf(taken) || !suits(found, facts)) continue;
      const plan = this.#finished(found, options);
      const isNew = enginesOf(plan) !== enginesOf(taken) && !byEngines.has(enginesOf(plan));
      if (isNew && asked.every((name) => optionsOf(plan).includes(name))) byEngines.set(enginesOf(plan), plan);
    }
    return [...byEngines.values()].slice(0, MAX_FALLBACKS);
  }

  excerptsFrom(source?: string): Excerpt[] {
    return this.engines.flatMap(({ excerpts = [] }) => excerpts.filter(({ from }) => from === source));
  }

  /** The options that a plan honours, or would with a finishing step or an excerpt of the source. */
  optionsFor(plan: Plan, source?: string): ConvertOptionName[] {
    const cutting = this.excerptsFrom(source).map(({ option }) => option);
    return [...new Set([...cutting, ...optionsOf(plan), ...(this.#finishOf(plan)?.route.finishes ?? [])])];
  }

  #finished(plan: Plan, options: ConvertOptions): Plan {
    const finish = this.#finishOf(plan);
    const isWanted = finish?.route.finishes?.some((name) => options[name] && !optionsOf(plan).includes(name));
    return finish && isWanted ? [...plan, finish] : plan;
  }

  #finishOf(plan: Plan): PlannedStep | undefined {
    return plan.length < MAX_STEPS ? this.#finishing.get(endOf(plan)) : undefined;
  }

  #stepsFrom(source: string): PlannedStep[] {
    return this.engines.flatMap((engine) =>
      engine.routes
        .filter((route) => route.from.includes(source))
        .flatMap((route) => route.to.map((target) => ({ engine, route, target: formatOf(target) }))),
    );
  }

  /** Every plan that starts from a format, best first. */
  #search(source: Format): Plan[] {
    const direct = this.#stepsFrom(source.id).map((step): Plan => [step]);
    const found = [...direct];
    for (const { through, reaches } of chainsFrom(source)) {
      const extend = (plan: Plan): void => {
        const visited = [source.id, ...plan.map(({ target }) => target.id)];
        const last = visited.at(-1) ?? source.id;
        if (plan.length === MAX_STEPS || last === source.id || !through.includes(last)) return;
        for (const step of this.#stepsFrom(last).filter(({ target }) => !visited.includes(target.id))) {
          if (reaches(step.target)) found.push([...plan, step]);
          extend([...plan, step]);
        }
      };
      direct.forEach(extend);
    }
    return found.sort(comparePlans);
  }
}
