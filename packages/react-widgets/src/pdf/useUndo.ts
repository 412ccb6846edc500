import { useCallback, useState } from "react";

export interface UndoControls {
  canUndo: boolean;
  canRedo: boolean;
  undo(): void;
  redo(): void;
}

export interface History<Value> extends UndoControls {
  value: Value;
  /** Changes that follow each other with the same `step`, such as the keys typed into one field, are undone as one. */
  set(next: Value | ((value: Value) => Value), step?: string): void;
}

interface Timeline<Value> {
  past: Value[];
  value: Value;
  future: Value[];
  step?: string;
}

const MAX_STEPS = 200;

/**
 * State with undo and redo. The value must not be changed in place, and must not be a function. `earlier` gives the
 * values that undo can go back to from the start.
 */
export function useUndo<Value>(initial: Value | (() => Value), earlier?: () => Value[]): History<Value> {
  const [{ past, value, future }, setTimeline] = useState<Timeline<Value>>(() => ({
    past: earlier?.() ?? [],
    value: initial instanceof Function ? initial() : initial,
    future: [],
  }));

  const set = useCallback<History<Value>["set"]>((next, step) => {
    setTimeline((now) => {
      const value = next instanceof Function ? next(now.value) : next;
      if (value === now.value) return now;
      const past = step && step === now.step ? now.past : [...now.past, now.value].slice(-MAX_STEPS);
      return { past, value, future: [], step };
    });
  }, []);

  return {
    value,
    set,
    canUndo: past.length > 0,
    canRedo: future.length > 0,
    undo: () =>
      setTimeline((now) =>
        now.past.length
          ? { past: now.past.slice(0, -1), value: now.past.at(-1) as Value, future: [now.value, ...now.future] }
          : now,
      ),
    redo: () =>
      setTimeline((now) =>
        now.future.length
          ? { past: [...now.past, now.value], value: now.future[0] as Value, future: now.future.slice(1) }
          : now,
      ),
  };
}
