import { onTestFinished, vi } from "vitest";

export function stubGlobal(name: string, value: unknown) {
  vi.stubGlobal(name, value);
  onTestFinished(() => void vi.unstubAllGlobals());
}

/** Gives the test an empty `sessionStorage`, and returns it. Its own properties are its entries. */
export function stubSessionStorage() {
  const storage = Object.create({
    getItem: (key) => storage[key] ?? null,
    setItem: (key, value) => Object.assign(storage, { [key]: value }),
    removeItem: (key) => delete storage[key],
  });
  stubGlobal("sessionStorage", storage);
  return storage;
}
