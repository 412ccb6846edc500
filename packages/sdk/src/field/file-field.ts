import { signal } from "@preact/signals-core";
import type { FilewrightClient } from "../client.ts";
import { largestCrop } from "./crop.ts";
import { countError, describeField, takesSeveral } from "./describe-field.ts";
import { acceptedBy, createEntry, type Entry, type FieldContext, needsServer, store, unstore } from "./entry.ts";
import { discardJob, type FieldJob, jobOptions, startJob } from "./field-job.ts";
import type { FieldRules, FileFieldStore } from "./field-state.ts";

/** The logic of a form field that turns a user's files into what a host asks for. Making one has no side effects. */
export function createFileField(client: FilewrightClient, rules: FieldRules = {}): FileFieldStore {
  const context: FieldContext = { client, rules, update };
  const state = signal(describeField(rules, [], []));
  let entries: Entry[] = [];
  /** Each job under a key of all that decides its result, so that a change can never leave an old result in use. */
  let jobs = new Map<string, FieldJob>();

  function offerCrop(entry: Entry): void {
    const ratio = context.rules.combine ? undefined : context.rules.aspectRatio;
    if (!entry.upload || entry.ratio === ratio) return;
    const { width, height } = entry.upload.details;
    entry.ratio = ratio;
    entry.crop = ratio && width && height ? largestCrop({ width, height }, ratio) : null;
    entry.isCropping = Boolean(entry.crop && (entry.upload.previewUrl || entry.upload.loadThumbnail));
  }

  /** Starts the work that the entries need now, and ends the work that they no longer need. */
  function update(): void {
    const { rules } = context;
    for (const entry of entries.slice(0, rules.maxFiles)) {
      entry.keptJobId = rules.combine && entries.length > 1 ? undefined : entry.jobId;
      if (entry.keptJobId) continue;
      // The crop step shows the backend's picture, which a submit may have deleted.
      if ((!entry.upload || entry.isCropping) && !entry.stored) store(context, entry).then(update, update);
      offerCrop(entry);
    }
    const canCombine = entries.length && !countError(rules, entries);
    const groups = rules.combine ? (canCombine ? [entries] : []) : entries.map((entry) => [entry]);
    const earlier = jobs;
    jobs = new Map();
    for (const group of groups.filter((group) => group.every(({ upload, keptJobId }) => upload || keptJobId))) {
      const key = JSON.stringify([group.map(({ id }) => id), jobOptions(rules, group), rules.submit]);
      const isRepeat = [...earlier.values()].some((job) => job.entries.some((entry) => group.includes(entry)));
      const job = earlier.get(key) ?? (!group[0]?.isCropping && startJob(context, group, isRepeat));
      if (job) jobs.set(key, job);
    }
    for (const [key, job] of earlier) if (!jobs.has(key)) discardJob(context, job);
    state.value = describeField(rules, entries, [...jobs.values()]);
  }

  function setEntries(next: Entry[]): void {
    const removed = entries.filter((entry) => !next.includes(entry));
    entries = next;
    update();
    for (const entry of removed) unstore(context, entry);
  }

  function edit(id: string, change: Partial<Entry>): void {
    Object.assign(entries.find((entry) => entry.id === id) ?? {}, change);
    update();
  }

  function checkAgain(entry: Entry): void {
    unstore(context, entry);
    Object.assign(entry, { upload: null, error: null, progress: 0 });
  }

  function forgetJobs(isUnwanted: (job: FieldJob) => unknown): void {
    for (const [key, job] of jobs) {
      if (!isUnwanted(job)) continue;
      discardJob(context, job);
      jobs.delete(key);
    }
  }

  /** The host may hold a finished job's id, so that job must stay until it expires. */
  function handOver(): void {
    if (context.rules.submit === "job") for (const job of jobs.values()) if (job.result) job.ownedId = undefined;
  }

  return {
    state,
    setRules(next): void {
      const acceptsOthers = `${acceptedBy(next)}` !== `${acceptedBy(context.rules)}`;
      context.rules = next;
      for (const entry of entries)
        if (acceptsOthers || (entry.upload?.onDevice && needsServer(next))) checkAgain(entry);
      update();
    },
    add(files): void {
      const added = files.map(createEntry);
      if (added.length) setEntries(takesSeveral(context.rules) ? [...entries, ...added] : added.slice(0, 1));
    },
    restore(jobIds): void {
      handOver();
      setEntries(jobIds.map((jobId) => ({ ...createEntry(new File([], "")), jobId })));
    },
    remove: (id) => setEntries(entries.filter((entry) => entry.id !== id)),
    move(id, index): void {
      const others = entries.filter((entry) => entry.id !== id);
      others.splice(Math.max(0, index), 0, ...entries.filter((entry) => entry.id === id));
      setEntries(others);
    },
    setPassword: (id, password) => edit(id, { password }),
    editCrop: (id, crop) => edit(id, { isCropping: true, ...(crop && { crop }) }),
    confirmCrop: (id) => edit(id, { isCropping: false }),
    retry(): void {
      for (const entry of entries) if (entry.error) checkAgain(entry);
      forgetJobs(({ error }) => error);
      update();
    },
    resume(wasSent): void {
      // Only a job whose id the form submits has an expiry.
      forgetJobs(({ expiresAt }) => (wasSent ? expiresAt < Infinity : expiresAt <= Date.now()));
      update();
    },
    release(): void {
      handOver();
      for (const job of jobs.values()) if (job.result && job.ownedId) discardJob(context, job);
      for (const entry of entries) if (entry.upload) unstore(context, entry);
    },
    clear(): void {
      handOver();
      setEntries([]);
    },
  };
}
