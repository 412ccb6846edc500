import { CORE_STRINGS } from "./core.ts";

/** The names in `accept`, as a visitor reads them: "Images, PDF". `t` must know the core strings. */
export function formatNames(t: (key: "group.audio") => string, names: string[]): string {
  const read = (name: string): string => {
    // `image/*` is the family `images`.
    const key = `group.${name.replace("image/", "images/").replace("/*", "")}`;
    return key in CORE_STRINGS ? t(key as "group.audio") : name.replace(/.*\//, "").toUpperCase();
  };
  return names.map(read).join(", ");
}
