import { type Drive, type FilewrightClient, isFilewrightError } from "@filewright/sdk";
import type { Tone } from "../provider/context.ts";
import type { CLOUD_STRINGS } from "../strings/cloud.ts";
import type { Translator } from "../strings/useStrings.ts";

export const DRIVE_NAMES: Record<Drive, string> = { gdrive: "Google Drive", dropbox: "Dropbox", onedrive: "OneDrive" };
export const DRIVES: readonly Drive[] = ["gdrive", "dropbox", "onedrive"];

const AUTHORITIES: Record<Drive, string> = { gdrive: "Google", dropbox: "Dropbox", onedrive: "Microsoft" };

export function describeFailure(
  t: Translator<keyof typeof CLOUD_STRINGS>,
  action: "export" | "import",
  drive: Drive,
  error: unknown,
): [message: string, tone: Tone] {
  const name = DRIVE_NAMES[drive];
  if (isFilewrightError(error, "cloud_cancelled")) return [t(`cloud.${action}.cancelled`), "info"];
  if (isFilewrightError(error, "cloud_not_configured") && drive !== "gdrive") {
    return [t("cloud.notLoaded", { name }), "error"];
  }
  if (isFilewrightError(error, "cloud_not_configured", "cloud_auth_failed")) {
    return [t("cloud.authFailed", { name: AUTHORITIES[drive] }), "error"];
  }
  return [t(`cloud.${action}.failed`, { name }), "error"];
}

/** Loads the drives' code as the user comes near, because a sign-in window may open only just after a click. */
export function preloadProps(client: FilewrightClient): { onPointerEnter(): void; onFocus(): void } {
  const preload = (): void => void client.cloud().catch(() => {});
  return { onPointerEnter: preload, onFocus: preload };
}
