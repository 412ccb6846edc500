import type { ConvertOptions } from "@filewright/protocol";
import type { Format } from "@filewright/protocol/catalogue";
import { ensure } from "@filewright/protocol/rules/errors";
import type { MediaPlan } from "@filewright/protocol/rules/media/plan";
import type {
  Conversion,
  ConversionAudioOptions,
  ConversionOptions,
  MetadataTags,
  Output,
  StreamTargetChunk,
} from "mediabunny";
import { createSink, type Sink } from "../../scratch/sink.ts";
import type { KnownFile } from "../family.ts";
import { expectedBytes } from "./admit.ts";
import { audioOptions } from "./audio.ts";
import { WRITERS } from "./containers.ts";
import type { RecordingFacts } from "./inspect.ts";
import { type Mediabunny, withRecording } from "./open.ts";
import { mp4Tags } from "./tags/mp4.ts";
import { readTags } from "./tags/read.ts";
import { type TagFormat, toMetadata } from "./tags/write.ts";
import { videoOptions } from "./video.ts";
import { encodeVorbis } from "./vorbis.ts";

const WRITE_BYTES = 4 * 2 ** 20;

/** A format without negative times cannot hold the sound that an encoder puts before the start. */
const COMMON = { copy: { shiftTolerance: Number.POSITIVE_INFINITY }, showWarnings: false };

function imagesFor({ images }: MetadataTags, { container }: MediaPlan, format: TagFormat): MetadataTags["images"] {
  // MP4 takes only front covers, and many taggers state no kind.
  return container.cover && images?.map((image) => (format === "mp4" ? { ...image, kind: "coverFront" } : image));
}

async function start(
  { Conversion }: Mediabunny,
  options: ConversionOptions,
  onProgress?: (fraction: number) => void,
): Promise<Conversion> {
  const conversion = await Conversion.init({ ...COMMON, ...options });
  const lost = conversion.discardedTracks.filter(({ reason }) => reason !== "discarded_by_user");
  ensure(conversion.isValid && lost.length === 0, "a track could not be converted on this device");
  if (onProgress) conversion.onProgress = onProgress;
  return conversion;
}

/** Converts as the plan says. The result is written as it is made, so a long recording needs little memory. */
export function convertRecording(
  { content, facts }: KnownFile<RecordingFacts>,
  target: Format,
  plan: MediaPlan,
  options: ConvertOptions,
  onProgress: (fraction: number) => void,
): Promise<Blob> {
  const writer = WRITERS[target.id];
  if (!writer) throw new Error(`Nothing writes "${target.id}".`);
  const { video, audios, clip } = plan;
  const bytes = expectedBytes(plan, content.size);

  return withRecording(content, async (input, mediabunny) => {
    const metadata = await input.getMetadataTags();
    const { tags: texts } = await readTags(content, metadata, facts.demuxer === "mov");
    const atoms = writer.tags === "mp4" ? mp4Tags(texts) : undefined;
    const tags: MetadataTags = {
      ...toMetadata(texts, writer.tags),
      ...(atoms && { raw: atoms.placeholder }),
      images: imagesFor(metadata, plan, writer.tags),
      // The time of the conversion would pass for the time of the recording.
      creationTime: null,
    };
    let replacement: Parameters<Sink["write"]> | undefined;
    const onIndex = (index: Uint8Array, position: number): void => {
      replacement = atoms?.replace(index, position);
    };
    const outputTo = (sink: Sink): Output => {
      const stream = new WritableStream<StreamTargetChunk>({
        write: ({ data, position }) => sink.write(data, position),
      });
      const written = new mediabunny.StreamTarget(stream, { chunked: true, chunkSize: WRITE_BYTES });
      return new mediabunny.Output({ format: writer.format(mediabunny, bytes, onIndex), target: written });
    };
    const startPlan = (output: Output, sound?: ConversionAudioOptions): Promise<Conversion> => {
      const tracks: Pick<ConversionOptions, "video" | "audio"> = {
        video: ({ number }) => (video && number === 1 ? videoOptions(video, options, mediabunny) : { discard: true }),
        audio({ number }) {
          const audio = audios.find(({ track }) => track.ordinal === number - 1);
          return audio ? (sound ?? audioOptions(audio, Boolean(video), mediabunny)) : { discard: true };
        },
      };
      const trim = clip.isTrimmed ? { start: facts.origin + clip.start, end: facts.origin + clip.end } : undefined;
      return start(mediabunny, { input, output, tags, trim, ...tracks }, onProgress);
    };

    const sink = await createSink(bytes);
    const encoding = audios[0]?.encoding;
    if (encoding?.codec === "vorbis") {
      const untagged = await encodeVorbis(encoding, await createSink(bytes), mediabunny, startPlan);
      await withRecording(untagged, async (input) =>
        (await start(mediabunny, { input, output: outputTo(sink), tags })).execute(),
      );
    } else await (await startPlan(outputTo(sink))).execute();
    if (replacement) sink.write(...replacement);
    return sink.finish();
  });
}
