import type { JobRequest } from "@filewright/protocol";
import { SETUP_FAULT, ServiceError } from "../../errors.ts";
import { checkDestination, type GuardSettings } from "../../platform/net/guard.ts";
import type { JobContext } from "../context.ts";
import type { StoredOutput } from "../job-store.ts";

export type Destinations = NonNullable<JobRequest["deliver_to"]>;

const MAX_URLS = 16;

const invalid = (message: string): ServiceError =>
  new ServiceError("invalid_request", message, { field: "deliver_to", ...SETUP_FAULT });

export const urlsOf = (destinations: Destinations): string[] =>
  typeof destinations === "string" ? [destinations] : Object.values(destinations);

export async function checkDeliveryUrls(destinations: Destinations, settings: GuardSettings): Promise<void> {
  const urls = urlsOf(destinations);
  if (urls.length === 0 || urls.length > MAX_URLS) throw invalid(`“deliver_to” must have from 1 to ${MAX_URLS} URLs.`);
  await Promise.all(urls.map((url) => checkDestination(url, settings)));
  if (new Set(urls).size < urls.length) throw invalid("Each variant in “deliver_to” needs a URL of its own.");
}

/** Throws unless the URLs suit the variants in these options. */
export function checkVariantUrls(destinations: Destinations, options: object): void {
  const variants = Object.keys(("variants" in options && options.variants) || {});
  if (typeof destinations === "string") {
    if (variants.length > 1) throw invalid("There are several variants, so “deliver_to” needs a URL for each.");
  } else if (Object.keys(destinations).some((name) => !variants.includes(name))) {
    // The name is not quoted, since a caller who mixed up names and values would see a URL in the error.
    throw invalid(`“deliver_to” names a variant that the options lack. They have: ${variants.join(", ") || "none"}.`);
  }
}

/** Validates the destinations of a new job, and encrypts them. */
export async function sealDestinations(
  { settings, vault }: Pick<JobContext, "settings" | "vault">,
  destinations: Destinations,
  options: object,
): Promise<string> {
  await checkDeliveryUrls(destinations, settings);
  checkVariantUrls(destinations, options);
  return vault.encrypt(JSON.stringify(destinations));
}

/** Pairs each URL with its output. Throws if a URL would get several files, since each would replace the last. */
export function pairWithOutputs(destinations: Destinations, outputs: StoredOutput[]): [string, StoredOutput][] {
  const groups: [string, StoredOutput[]][] =
    typeof destinations === "string"
      ? [[destinations, outputs]]
      : Object.entries(destinations).map(([name, url]) => [url, outputs.filter(({ variant }) => variant === name)]);
  return groups.map(([url, [output, ...others]]) => {
    if (output && others.length === 0) return [url, output];
    const count = others.length + Number(Boolean(output));
    throw new ServiceError(
      "invalid_request",
      `The job gave ${count} files for a URL of “deliver_to”, which takes one.`,
      {
        field: "deliver_to",
        reason: "not_one_file",
        count,
        visitor_text: "Only one file can be stored here, and this gives several. Choose a single file with one page.",
      },
    );
  });
}
