/** The letter of a shortcut, in lower case. On a layout without Latin letters, the key's place stands for it. */
export function letterOf({ key, code }: Pick<KeyboardEvent, "key" | "code">): string {
  return (/^[a-z]$/i.test(key) ? key : code.replace("Key", "")).toLowerCase();
}
