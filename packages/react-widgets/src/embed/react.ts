import { useState } from "preact/compat";

export {
  createContext,
  createElement,
  forwardRef,
  useCallback,
  useContext,
  useDebugValue,
  useEffect,
  useImperativeHandle,
  useInsertionEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  useSyncExternalStore,
  version,
} from "preact/compat";

let lastId = 0;

/** Preact counts ids from zero in each root, and a page can contain several elements. */
export function useId(): string {
  return useState(() => `filewright-${++lastId}`)[0];
}
