import type { TargetsReply, ToolName } from "@filewright/protocol";
import type { CommonFacts } from "@filewright/protocol/rules/common-facts";
import type { Config, DeviceHostServer } from "@filewright/sdk";

/** The device does not wait longer than this for a server that may be down. */
const PATIENCE_MS = 3000;
const SILENCE_REMEMBERED_MS = 15_000;
const EMBED_TOKEN = /^fwt_/;
const API_KEY = /^fwk_/;

type Targets = TargetsReply["targets"];

/** Undefined if the request fails, or takes too long. */
function inTime<Reply>(request?: Promise<Reply>): Promise<Reply | undefined> {
  const timeout = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  return Promise.race([request, timeout]).catch(() => undefined);
}

/** What the server offers and allows. Each answer is undefined while the server cannot be reached. */
export class ServerInfo {
  #config: Config | undefined;
  #silentAt = Number.NEGATIVE_INFINITY;
  readonly #targets = new Map<string, Promise<Targets>>();

  constructor(private readonly server: DeviceHostServer) {}

  get #isSilent(): boolean {
    return !navigator.onLine || performance.now() - this.#silentAt < SILENCE_REMEMBERED_MS;
  }

  async #ask<Reply>(request: () => Promise<Reply>): Promise<Reply | undefined> {
    if (this.#isSilent) return undefined;
    const reply = await inTime(request());
    if (!reply) this.#silentAt = performance.now();
    return reply;
  }

  /** The last one stays in force while the server is down. */
  async config(): Promise<Config | undefined> {
    this.#config = (await this.#ask(this.server.config)) ?? this.#config;
    return this.#config;
  }

  /**
   * False where the server must decide: for a tool that is off, for a visitor without access, and with an embed token,
   * whose fixed options, quota and delivery only the server can read.
   */
  async allowsDevice(tool?: ToolName): Promise<boolean> {
    const credential = await this.server.credential();
    if (EMBED_TOKEN.test(credential ?? "")) return false;
    const config = await this.config();
    if (!config) return true;
    const hasAccess = { public: true, accounts: credential, keys: API_KEY.test(credential ?? "") }[config.access];
    return Boolean(hasAccess) && (!tool || config.tools.includes(tool));
  }

  /** Less exact, but the page has usually loaded this list already. */
  async #listed(format: string): Promise<Targets> {
    const { formats, options } = await this.server.formats();
    const ids = formats.find(({ id }) => id === format)?.targets ?? [];
    return ids.map((id) => ({ id, options: options.targets[id] ?? [], losses: [], steps: [id] }));
  }

  /** The request names only the format. */
  async targets(facts: CommonFacts): Promise<Targets | undefined> {
    const path = `targets?format=${facts.format}&animated=${"frames" in facts && Number(facts.frames) > 1}`;
    if (!this.#targets.has(path)) {
      if (this.#isSilent) return undefined;
      const asking = this.server.get<TargetsReply>(path).then(({ targets }) => targets);
      this.#targets.set(path, asking);
      asking.catch(() => this.#targets.delete(path));
    }
    return (await inTime(this.#targets.get(path))) ?? this.#ask(() => this.#listed(facts.format));
  }

  async isSignedIn(): Promise<boolean> {
    const credential = await this.server.credential();
    return Boolean(credential && !API_KEY.test(credential) && !EMBED_TOKEN.test(credential));
  }
}
