import PQueue from "p-queue";
import type { CostClass } from "../engines/engine.ts";
import type { JobQueue, Ticket } from "./job-queue.ts";

export class LocalQueue implements JobQueue {
  readonly #lanes: Record<CostClass, PQueue>;
  readonly #known = new Set<string>();
  #run?: (id: string) => Promise<void>;

  constructor(concurrency: number) {
    const lane = (): PQueue => new PQueue({ concurrency, autoStart: false });
    this.#lanes = { light: lane(), heavy: lane() };
  }

  async add({ id, cost, priority }: Ticket): Promise<void> {
    if (this.#known.has(id)) return;
    this.#known.add(id);
    void this.#lanes[cost].add(async () => this.#run?.(id).finally(() => this.#known.delete(id)), {
      priority: -priority,
    });
  }

  work(run: (id: string) => Promise<void>): void {
    this.#run = run;
    for (const lane of Object.values(this.#lanes)) lane.start();
  }

  async close(): Promise<void> {
    const lanes = Object.values(this.#lanes);
    for (const lane of lanes) lane.pause();
    await Promise.all(lanes.map((lane) => lane.onPendingZero()));
  }
}
