/** Turns `max_bytes` or `max-bytes` into `maxBytes`. */
export const camelCase = (name: string): string => name.replace(/[-_](.)/g, (_, first: string) => first.toUpperCase());
