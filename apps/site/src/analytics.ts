import type { AnalyticsEvent } from "@filewright/react-widgets";

/** Events stay in the page, as `filewright-analytics` on `window`, for a script of the operator's to pass on. */
export function announce(detail: AnalyticsEvent): void {
  dispatchEvent(new CustomEvent("filewright-analytics", { detail }));
}
