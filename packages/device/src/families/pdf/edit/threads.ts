import { type Dictionary, dictionariesAt, dictionaryAt, indirectArray, itemsAt } from "../syntax/objects.ts";
import type { Copier } from "./copier.ts";

function beadsOf(thread: Dictionary): Dictionary[] {
  const beads = new Set<Dictionary>();
  for (let bead = dictionaryAt(thread, "F"); bead && !beads.has(bead); bead = dictionaryAt(bead, "N")) beads.add(bead);
  return [...beads];
}

function copyThread(copier: Copier, original: Dictionary): Dictionary[] {
  const kept = beadsOf(original).filter((bead) => copier.copyOf(bead.get("P")));
  if (kept.length === 0) return [];
  const thread = copier.reserve(original);
  const beads = kept.map((bead) => copier.fill(copier.reserve(bead), bead, ["T", "V", "N"]));
  for (const [at, bead] of beads.entries()) {
    bead
      .set("T", thread)
      .set("V", beads.at(at - 1))
      .set("N", beads[at + 1] ?? beads[0]);
    dictionaryAt(bead, "P")?.set("B", [...itemsAt(bead, "P", "B"), bead]);
  }
  return [copier.fill(thread, original).set("Type", "Thread").set("F", beads[0])];
}

/** A thread leads through the columns of an article. Its beads are a ring, of which the kept ones are joined. */
export function writeThreads(result: Dictionary, copiers: Copier[]): void {
  const threads = copiers.flatMap((copier) =>
    dictionariesAt(copier.source.root, "Threads").flatMap((thread) => copyThread(copier, thread)),
  );
  if (threads.length > 0) result.set("Threads", indirectArray(threads));
}
