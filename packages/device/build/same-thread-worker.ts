/** The part of a Worker's interface that both of its ends have. */
interface Port extends Pick<EventTarget, "addEventListener"> {
  postMessage(data: unknown): void;
}

function portOf(own: EventTarget, other: EventTarget): Port {
  return {
    addEventListener: own.addEventListener.bind(own),
    postMessage: (data) => queueMicrotask(() => other.dispatchEvent(new MessageEvent("message", { data }))),
  };
}

/**
 * Runs a library's Worker script in this thread, with `self` as its scope. A Worker that starts another while it decodes
 * sound sometimes freezes for good in Firefox.
 */
export function sameThreadWorker(script: (self: Port) => void): Port & { terminate(): void } {
  const [outside, inside] = [new EventTarget(), new EventTarget()];
  script(portOf(inside, outside));
  // The script runs only when it gets a message, so there is nothing to stop.
  return { ...portOf(outside, inside), terminate() {} };
}
