import type { TargetsReply, ToolName } from "@filewright/protocol";
import type { CommonFacts } from "@filewright/protocol/rules/common-facts";
import type { Config, DeviceHostServer } from "@filewright/sdk";

/** The device does not wait longer than this for a server that may be down. */
const PATIENCE_MS = 3000;
const SILENCE_REMEMBERED_MS = 15_000;
const EMBED_TOKEN = /^fwt_/;
const API_KEY = /^fwk_/;

/** What the server offers and allows. Each answer is undefined while the server cannot be reached. */
export class ServerInfo {
  #config: Config | undefined;
  #silentAt = Number.NEGATIVE_INFINITY;
  readonly #targets = new Map<string, Promise<TargetsReply>>();

  constructor(private readonly server: DeviceHostServer) {}

  async #ask<Reply>(request: () => Promise<Reply>): Promise<Reply | undefined> {
    if (!navigator.onLine || performance.now() - this.#silentAt < SILENCE_REMEMBERED_MS) return undefined;
    const timeout = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
    const reply = await Promise.race([request().catch(() => undefined), timeout]);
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

  /** For a server that has no route for targets. */
  async #listed(format: string): Promise<TargetsReply> {
    const { formats, options } = await this.server.formats();
    const ids = formats.find(({ id }) => id === format)?.targets ?? [];
    return { targets: ids.map((id) => ({ id, options: options.targets[id] ?? [], losses: [], steps: [id] })) };
  }

  /** The request names only the format. */
  async targets(facts: CommonFacts): Promise<TargetsReply["targets"] | undefined> {
    const path = `targets?format=${facts.format}&animated=${"frames" in facts && Number(facts.frames) > 1}`;
    const reply = await this.#ask(() => {
      const asking =
        this.#targets.get(path) ?? this.server.get<TargetsReply>(path).catch(() => this.#listed(facts.format));
      this.#targets.set(path, asking);
      asking.catch(() => this.#targets.delete(path));
      return asking;
    });
    return reply?.targets;
  }

  async isSignedIn(): Promise<boolean> {
    const credential = await this.server.credential();
    return Boolean(credential && !API_KEY.test(credential) && !EMBED_TOKEN.test(credential));
  }
}
