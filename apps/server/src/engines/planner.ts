import type { ConvertOptionName, ConvertOptions } from "@filewright/protocol";
import { type Format, formatOf } from "@filewright/protocol/catalogue";
import type { Facts } from "../families/facts.ts";
import { chainsFrom } from "./chains.ts";
import type { Engine, Route } from "./engine.ts";

const MAX_STEPS = 3;

export interface PlannedStep {
  engine: Engine;
  route: Route;
  target: Format;
}

export type Plan = [PlannedStep, ...PlannedStep[]];

const endOf = (plan: Plan): string => (plan.at(-1) ?? plan[0]).target.id;
const lossOf = (plan: Plan): number => plan.reduce((sum, { route }) => sum + route.loss, 0);

/** The options that some step honours. */
export function optionsOf(steps: PlannedStep[]): ConvertOptionName[] {
  return [...new Set(steps.flatMap(({ route }) => route.options ?? []))];
}

/** Picks the way from one format to another: least loss first, then fewest steps. */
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
    const plans = this.#plans.get(source) ?? this.#search(formatOf(source));
    this.#plans.set(source, plans);
    return plans;
  }

  plan(facts: Facts, target: string, options: ConvertOptions = {}): Plan | undefined {
    const candidates = this.plansFrom(facts.format).get(target);
    const plan = candidates?.find(([first]) => first.route.when?.(facts, first.target) ?? true);
    if (!plan) return undefined;
    const finish = this.#finishOf(plan);
    const isWanted = finish?.route.finishes?.some((name) => options[name] && !optionsOf(plan).includes(name));
    return finish && isWanted ? [...plan, finish] : plan;
  }

  /** The options that a plan honours, or would with a finishing step. */
  optionsFor(plan: Plan): ConvertOptionName[] {
    return [...new Set([...optionsOf(plan), ...(this.#finishOf(plan)?.route.finishes ?? [])])];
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

  #search(source: Format): Map<string, Plan[]> {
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

    const byTarget = new Map<string, Plan[]>();
    for (const plan of found.sort((a, b) => lossOf(a) - lossOf(b) || a.length - b.length)) {
      const id = endOf(plan);
      const better = byTarget.get(id) ?? [];
      // Nothing behind a plan that suits every file is ever taken.
      if (better.every(([first]) => first.route.when)) byTarget.set(id, [...better, plan]);
    }
    return byTarget;
  }
}
