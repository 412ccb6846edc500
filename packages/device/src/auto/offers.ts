import type { DeviceHost, Upload } from "@filewright/sdk";
import type { DeviceBackend } from "../page/backend.ts";
import type { ServerInfo } from "./server-info.ts";

/** Adds the server's targets, with their options and losses, to what the device has found of a file. */
export async function withServerOffers(
  host: DeviceHost,
  device: DeviceBackend,
  info: ServerInfo,
  upload: Upload,
): Promise<Upload> {
  if (upload.problem) return upload;
  const forecast = await device.forecast(upload.id, async (facts) => (await info.targets(facts)) ?? []);
  const refusals = Object.entries(forecast.target_refusals).map(([id, reply]) => [id, host.toError(reply)] as const);
  const offered = forecast.targets.filter(({ id }) => !forecast.target_refusals[id]);
  const added = offered.map(({ id }) => id).filter((id) => !upload.targets.includes(id));
  const options = offered.map(({ id, options }): [string, string[]] => {
    return [id, [...new Set([...options.map(host.camelCase), ...(upload.options[id] ?? [])])]];
  });
  const losses = added.flatMap((id) => (forecast.losses[id] ? [[id, forecast.losses[id]] as const] : []));
  return {
    ...upload,
    targets: [...upload.targets, ...added],
    options: { ...upload.options, ...Object.fromEntries(options) },
    losses: { ...upload.losses, ...Object.fromEntries(losses) },
    targetRefusals: Object.fromEntries(
      [...Object.entries(upload.targetRefusals), ...refusals].filter(([id]) => !added.includes(id)),
    ),
  };
}
