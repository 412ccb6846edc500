import { useEffect, useLayoutEffect } from "react";

/** `useLayoutEffect`, without the warning that React 18 gives for it on a server. */
export const useBeforePaint: typeof useLayoutEffect = (effect, dependencies) =>
  (globalThis.document ? useLayoutEffect : useEffect)(effect, dependencies);
