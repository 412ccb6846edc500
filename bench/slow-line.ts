import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { pipeline, Transform } from "node:stream";

/** A timer is late by about this much, so the line may catch up by as much. */
const BURST_MS = 20;

/** One direction of a line. All its connections share the rate. */
function direction(megabitsPerSecond: number): () => Transform {
  let freeAt = 0;
  return () =>
    new Transform({
      transform(chunk: Buffer, _, done) {
        freeAt = Math.max(freeAt, performance.now() - BURST_MS) + (chunk.length * 8) / (megabitsPerSecond * 1000);
        setTimeout(() => done(null, chunk), freeAt - performance.now());
      },
    });
}

/** Runs `work` with the address of a proxy to a local server. The browser's own throttling would miss Workers. */
export async function overSlowLine<Result>(
  target: string,
  megabitsPerSecond: { up: number; down: number },
  work: (url: string) => Promise<Result>,
): Promise<Result> {
  const [up, down] = [direction(megabitsPerSecond.up), direction(megabitsPerSecond.down)];
  const proxy = createServer({ noDelay: true }, (client) => {
    const server = connect({ port: Number(new URL(target).port), host: "127.0.0.1", noDelay: true });
    pipeline(client, up(), server, () => {});
    pipeline(server, down(), client, () => {});
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  try {
    return await work(`http://127.0.0.1:${(proxy.address() as AddressInfo).port}`);
  } finally {
    proxy.close();
  }
}
