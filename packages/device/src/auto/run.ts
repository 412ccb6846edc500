import { findFormat } from "@filewright/protocol/catalogue";
import type { Run, RunControl, Runner, RunRequest } from "@filewright/sdk";
import { Mutex } from "async-mutex";
import type { Cost } from "../families/family.ts";
import { isDeviceId } from "../page/local-jobs.ts";
import type { Context } from "./context.ts";
import { clearerOf, isFinal, isServerUnavailable } from "./failures.ts";
import { isServerSooner } from "./speed.ts";

const sum = (sizes: number[]): number => sizes.reduce((total, size) => total + size, 0);

interface AutoRun {
  run: Runner["run"];
  /** Call this when a server's job has succeeded, and so has used up its inputs. */
  onSuccess(jobId: string): void;
}

/** Runs each job where it is right and sooner done, and at the other place if that fails. */
export function createRun({ device, server, info, copies, meter }: Context): AutoRun {
  /** The kinds of job whose codecs this page has loaded. */
  const warm = new Set<string>();
  /** The files on the device that each of the server's jobs uses up. */
  const usedUp = new Map<string, string[]>();
  const reports = new Mutex();

  const idsOf = ({ inputs }: RunRequest): string[] => inputs.map(({ id }) => id);
  const bytesOf = (ids: string[]): number => sum(ids.map((id) => device.contentOf(id)?.size ?? 0));
  const targetOf = ({ options }: RunRequest): string | undefined =>
    findFormat(String(options.to ?? options.targetFormat ?? options.format ?? ""))?.id;
  const kindOf = (request: RunRequest): string => `${request.tool} ${targetOf(request)}`;
  const discard = (ids: string[]): Promise<unknown> => Promise.allSettled(ids.map((id) => copies.delete(id)));

  async function onServer(request: RunRequest, { signal, onProgress }: RunControl): Promise<Run> {
    const ids = idsOf(request);
    const sending = { signal, onProgress: (fraction: number) => onProgress?.(fraction, "uploading") };
    const run = await copies.use(ids, sending, async (serverIds) => {
      const inputs = request.inputs.map((input, index) => ({ ...input, id: serverIds[index] as string }));
      return (await server.loadRunner()).run({ ...request, inputs }, { signal, onProgress });
    });
    if (run.id && !request.keepInputs) usedUp.set(run.id, ids.filter(isDeviceId));
    return run;
  }

  /** Lists the job in a signed-in user's activity. A failure is not the job's. */
  function report(request: RunRequest, input_bytes: number, { files }: Run): void {
    const output_bytes = sum(files.map(({ size }) => size));
    const entry = { tool: request.tool, target: targetOf(request), input_bytes, output_bytes };
    reports
      .runExclusive(async () => (await info.isSignedIn()) && server.post("account/activity", entry))
      .catch(() => {});
  }

  async function onDevice(request: RunRequest, control: RunControl): Promise<Run> {
    const ids = idsOf(request);
    const bytes = bytesOf(ids);
    const run = await (await device.loadRunner()).run(request, control);
    warm.add(kindOf(request));
    copies.addResults(
      run.files.flatMap((file) => ("id" in file ? file.id : [])),
      ids,
    );
    if (!request.keepInputs) discard(ids.filter(isDeviceId));
    report(request, bytes, run);
    return run;
  }

  function prefersServer(request: RunRequest, cost: Cost): boolean {
    const chosen = server.chosenWhere();
    if (chosen === "device" || !navigator.onLine) return false;
    if (chosen === "server" || cost.isWorse) return true;
    const ids = idsOf(request);
    const race = {
      cost,
      bytes: bytesOf(ids),
      unsentBytes: bytesOf(ids.filter((id) => !copies.copyOf(id))),
      hasCodecs: warm.has(kindOf(request)),
      isPhone: /Mobi|Android/.test(navigator.userAgent),
    };
    return isServerSooner(race, meter.line);
  }

  async function run(request: RunRequest, control: RunControl): Promise<Run> {
    const { signal } = control;
    const ids = idsOf(request);
    const isHere = ids.every((id) => copies.isLocal(id)) && !request.deliverTo && !request.webhookUrl;
    // Without inputs, it is a tool that takes a URL, or an archive of empty folders.
    const wantsServer = ids.length === 0 && server.chosenWhere() !== "device";
    if (!isHere || wantsServer || !(await info.allowsDevice(request.tool))) return onServer(request, control);

    let refusal: unknown;
    try {
      if (prefersServer(request, await device.estimate(request, signal))) {
        const started = await onServer(request, control).catch((error: unknown) => {
          if (!isServerUnavailable(error)) refusal = error;
        });
        if (started) return started;
      }
      signal?.throwIfAborted();
      if (!refusal) return await onDevice(request, control);
    } catch (failure) {
      if (signal?.aborted || isFinal(failure)) throw failure;
      return onServer(request, control).catch((error: unknown) => Promise.reject(clearerOf(failure, error)));
    }
    throw refusal;
  }

  return {
    run,
    onSuccess(jobId) {
      const ids = usedUp.get(jobId) ?? [];
      usedUp.delete(jobId);
      for (const id of ids) copies.forgetCopy(id);
      discard(ids);
    },
  };
}
