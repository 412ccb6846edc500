import type { SubtitleTrack, VideoTrack } from "@filewright/protocol/rules/media/facts";
import type { Track } from "mediainfo.js";

/** What Mediabunny does not see, and would lose or miscopy without a word. */
export interface Survey {
  isCutOff: boolean;
  /** The length of the longest track of picture or sound, as the headers state it. */
  seconds: number;
  chapters: number;
  subtitles: SubtitleTrack[];
  videoTracks: number;
  /** Its header says so. */
  isDolbyVision: boolean;
  picture: Pick<VideoTrack, "pixelFormat" | "bits" | "isInterlaced" | "isRgb">;
  /** Of each audio track. */
  sampleBits: (number | undefined)[];
}

const PICTURE_SUBTITLES = /PGS|VobSub|DVB|RLE/i;

export async function survey(content: Blob): Promise<Survey> {
  const reader = await (await import("../../libraries/mediainfo.ts")).mediaInfo;
  const read = async (size: number, offset: number): Promise<Uint8Array> =>
    new Uint8Array(await content.slice(offset, offset + size).arrayBuffer());
  const tracks = (await reader.analyzeData(content.size, read)).media?.track ?? [];
  const ofType = <Type extends Track["@type"]>(type: Type): Extract<Track, { "@type": Type }>[] =>
    tracks.filter((track): track is Extract<Track, { "@type": Type }> => track["@type"] === type);

  const [general] = ofType("General");
  const [video] = ofType("Video");
  const bits = video?.BitDepth ?? 8;
  const sampling = (video?.ChromaSubsampling ?? "4:2:0").replaceAll(":", "");
  const isRgb = Boolean(video?.ColorSpace?.startsWith("RGB"));
  return {
    // An Ogg states no size, but its last page does.
    isCutOff:
      general?.extra?.IsTruncated === "Yes" || (general?.Format === "Ogg" && Boolean(general.extra?.ConformanceErrors)),
    seconds: Math.max(0, ...[...ofType("Video"), ...ofType("Audio")].map(({ Duration = 0 }) => Duration)),
    // Each chapter is a field that is named after its time.
    chapters: ofType("Menu")
      .flatMap(({ extra }) => Object.keys(extra ?? {}))
      .filter((name) => /^_\d/.test(name)).length,
    // Captions inside the picture's own stream have an id of two parts, and are copied with it.
    subtitles: ofType("Text")
      .filter(({ ID }) => !ID?.includes("-"))
      .map(({ Format = "" }, ordinal) => ({
        ordinal,
        codec: Format,
        isText: !PICTURE_SUBTITLES.test(Format),
        language: null,
      })),
    videoTracks: ofType("Video").length,
    isDolbyVision: Boolean(video?.HDR_Format?.includes("Dolby Vision")),
    picture: {
      pixelFormat: `${isRgb ? "gbrp" : `yuv${sampling}p`}${bits > 8 ? `${bits}le` : ""}`,
      bits,
      isInterlaced: (video?.ScanType ?? "Progressive") !== "Progressive",
      isRgb,
    },
    sampleBits: ofType("Audio").map(({ BitDepth }) => BitDepth),
  };
}
