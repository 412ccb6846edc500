import { Queue, Worker } from "bullmq";
import type { Redis } from "ioredis";
import PQueue from "p-queue";
import type { Logger } from "pino";
import type { CostClass } from "../engines/engine.ts";
import type { JobQueue, Ticket } from "./job-queue.ts";

const PREFIX = "filewright";
const LANES: CostClass[] = ["light", "heavy"];
const LOWEST_PRIORITY = 2 ** 21 - 1;

/** The database counts a job's attempts and gives up on it, so BullMQ hands a dead worker's job on without limit. */
const STALLS = { lockDuration: 15_000, stalledInterval: 5000, maxStalledCount: 1000 };

/** A BullMQ queue for each topic and lane, so that a worker takes only the work that it was started for. */
export class BullQueue implements JobQueue {
  readonly #queues = new Map<string, Queue>();
  readonly #workers: Worker[] = [];
  readonly #running = new Map<string, Promise<void>>();
  #isClosing = false;

  constructor(
    /** Fails at once while Redis is away. */
    private readonly redis: Redis,
    /** Waits for Redis to come back. */
    private readonly patientRedis: Redis,
    private readonly concurrency: number,
    private readonly log: Logger,
  ) {}

  async add({ id, topic, cost, priority }: Ticket): Promise<void> {
    const options = { jobId: `job-${id}`, priority: Math.min(priority + 1, LOWEST_PRIORITY) };
    try {
      await this.#queueOf(`${topic}.${cost}`).add(id, {}, { ...options, removeOnComplete: true, removeOnFail: true });
    } catch (error) {
      this.log.warn({ job: id, err: error }, "not queued yet; it is safe in the database");
    }
  }

  work(run: (id: string) => Promise<void>, topics: string[]): void {
    for (const cost of LANES) {
      // BullMQ bounds each queue by itself, but all topics share this machine's cores.
      const lane = new PQueue({ concurrency: this.concurrency });
      for (const topic of topics) {
        const worker = new Worker(
          `${topic}.${cost}`,
          ({ name, opts }) => lane.add(() => this.#runOnce(name, run), { priority: -(opts.priority ?? 0) }),
          { connection: this.patientRedis, prefix: PREFIX, concurrency: this.concurrency, ...STALLS },
        );
        this.#workers.push(worker.on("error", (error) => this.log.debug({ err: error }, "queue error")));
      }
    }
  }

  async close(): Promise<void> {
    this.#isClosing = true;
    await Promise.all(this.#workers.map((worker) => worker.pause(true)));
    await Promise.all(this.#running.values());
    // An orderly close would wait for a Redis that is away.
    await Promise.all(this.#workers.map((worker) => worker.close(this.redis.status !== "ready")));
    await Promise.all([...this.#queues.values()].map((queue) => queue.close()));
  }

  /** After Redis has lost its data, a job that is still running here is queued a second time. */
  async #runOnce(id: string, run: (id: string) => Promise<void>): Promise<void> {
    if (this.#isClosing) return;
    const running = this.#running.get(id) ?? run(id).finally(() => this.#running.delete(id));
    this.#running.set(id, running);
    await running;
  }

  #queueOf(name: string): Queue {
    const options = { connection: this.redis, prefix: PREFIX, skipWaitingForReady: true, skipVersionCheck: true };
    const queue = this.#queues.get(name) ?? new Queue(name, options).on("error", () => {});
    this.#queues.set(name, queue);
    return queue;
  }
}
