import { findFormat } from "@filewright/protocol/catalogue";
import type { Backend, Upload, UploadPurpose } from "@filewright/sdk";
import type { Context } from "./context.ts";
import { isBeyondDevice, isFinal, isServerUnavailable } from "./failures.ts";
import { withServerOffers } from "./offers.ts";

async function mayStay({ device, server, info }: Context, purpose?: UploadPurpose): Promise<boolean> {
  if (server.chosenWhere() === "server" || purpose?.needsJob || purpose?.deliverTo || purpose?.webhookUrl) return false;
  const [isAllowed, config] = await Promise.all([
    info.allowsDevice(purpose?.tool),
    device.config().catch(() => undefined),
  ]);
  return isAllowed && Boolean(config && (!purpose || config.tools.includes(purpose.tool)));
}

/** Why the device cannot use this file for its purpose. `true` if it lacks the target. */
function obstacleOf(upload: Upload, purpose?: UploadPurpose): Upload["problem"] | true | undefined {
  if (!purpose) return upload.problem;
  const refusal = upload.refusals[purpose.tool];
  const target = purpose.options?.to && findFormat(String(purpose.options.to))?.id;
  if (refusal || !target || [...upload.targets, upload.format].includes(target as string)) return refusal;
  const reason = upload.targetRefusals[target as string];
  return !reason || isBeyondDevice(reason) || undefined;
}

/** Keeps a file on the device, unless it surely needs the server. */
export function createUpload(context: Context): Backend["upload"] {
  const { host, device, info, copies } = context;
  return async (file, options) => {
    const { signal, purpose, onPlace } = options;
    const isCandidate = file.content instanceof Blob && (await mayStay(context, purpose));
    const local = isCandidate ? await device.upload(file, { signal }).catch(() => undefined) : undefined;
    if (!local) return copies.upload(file, options);

    const obstacle = obstacleOf(local, purpose);
    if (obstacle === true || (obstacle && !isFinal(obstacle))) {
      try {
        const upload = await copies.upload(file, options);
        await copies.delete(local.id);
        return upload;
      } catch (error) {
        // Without the server, the fault that the device found is the best answer.
        if (obstacle === true || isBeyondDevice(obstacle) || !isServerUnavailable(error)) {
          await copies.delete(local.id);
          throw error;
        }
      }
    }
    const upload = await withServerOffers(host, device, info, local).catch(() => local);
    if (signal?.aborted) await copies.delete(local.id);
    signal?.throwIfAborted();
    copies.addInput(upload, onPlace);
    onPlace?.("device");
    return upload;
  };
}
