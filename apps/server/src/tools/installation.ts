import type { EngineHealth, ToolName } from "@filewright/protocol";
import { ServiceError, TOOL_UNAVAILABLE } from "../errors.ts";
import type { Engine } from "../families/engine.ts";
import { ENGINES } from "../families/engines.ts";
import { FAMILIES, familyOf } from "../families/index.ts";
import { CONTENT_NEEDS } from "../families/shared/content-check/checker.ts";
import { findMissing, type Needs } from "../platform/sandbox/needs.ts";
import type { Sandbox } from "../platform/sandbox/sandbox.ts";
import { Converter } from "./convert/converter.ts";
import { Planner } from "./convert/planner.ts";
import { TOOLS } from "./index.ts";
import type { Tool } from "./tool.ts";

/** Everything that needs something installed: the engines, each family's inspector, and the content check. */
export const PARTS: { id: string; needs: Needs }[] = [
  ...ENGINES,
  ...FAMILIES.map(({ id, needs }) => ({ id: `${id}-inspector`, needs })),
  { id: "content-check", needs: CONTENT_NEEDS },
];

/** The tools that convert a document with the engines of `convert`. */
const CONVERTING_TOOLS: ToolName[] = ["convert", "prepare", "merge"];

/** The tools and conversions that are available, given the installed engines and the enabled tools. */
export class Installation {
  readonly converter: Converter;
  readonly tools: Tool[];

  constructor(
    private readonly missing: Set<string>,
    private readonly enabled: ToolName[],
  ) {
    // A format that cannot be inspected can be neither detected nor verified.
    const canInspect = (format: string): boolean => {
      const family = familyOf(format);
      return family !== undefined && this.#has(family);
    };
    const usable = ENGINES.filter((engine) => this.#has(engine)).map(
      (engine): Engine => ({
        ...engine,
        routes: engine.routes.map((route) => ({
          ...route,
          from: route.from.filter(canInspect),
          to: route.to.filter(canInspect),
        })),
      }),
    );
    this.converter = new Converter(new Planner(usable), new Planner(ENGINES));
    this.tools = TOOLS.filter(({ name, engines }) => enabled.includes(name) && engines.every((one) => this.#has(one)));
  }

  static async survey(sandbox: Sandbox): Promise<Installation> {
    const needs = PARTS.map((part) => part.needs);
    return new Installation(await findMissing(sandbox, needs), sandbox.launcher.settings.FILEWRIGHT_TOOLS);
  }

  get health(): Record<string, EngineHealth> {
    return Object.fromEntries(
      PARTS.map((part) => [part.id, { available: this.#has(part), missing: this.#missingOf(part.needs) }]),
    );
  }

  /** Without such a tool, a conversion's engines would be started for nothing. */
  get convertsFiles(): boolean {
    return this.tools.some(({ name }) => CONVERTING_TOOLS.includes(name));
  }

  tool(name: ToolName): Tool {
    const tool = this.tools.find((candidate) => candidate.name === name);
    if (tool) return tool;
    const params = { tool: name, ...TOOL_UNAVAILABLE };
    if (!this.enabled.includes(name)) {
      throw new ServiceError("forbidden", `The ${name} tool is turned off on this server.`, params);
    }
    const message = `This server lacks the engine for the ${name} tool. Ask its operator to install it.`;
    throw new ServiceError("engine_missing", message, params);
  }

  #missingOf({ programs = [], modules = [] }: Needs): string[] {
    return [...programs, ...modules].filter((name) => this.missing.has(name));
  }

  #has({ needs }: { needs: Needs }): boolean {
    return this.#missingOf(needs).length === 0;
  }
}
