import type { AudioTrack, VideoTrack } from "@filewright/protocol/rules/media/facts";

/** Input options for the tracks that FFmpeg reads wrongly by default. */
export function decoderArguments(video: VideoTrack | undefined, audios: AudioTrack[] = []): string[] {
  // Its own VP8 and VP9 decoders ignore transparency.
  const decoder = video?.isTransparent && { vp8: "libvpx", vp9: "libvpx-vp9" }[video.codec];
  return [
    ...(decoder ? [`-c:v:${video.ordinal}`, decoder] : []),
    // Theora's decoding threads race, which now and then turns frames green.
    ...(video?.codec === "theora" ? [`-threads:v:${video.ordinal}`, "1"] : []),
    // In 7.1 its own Speex decoder makes the sound twice as long.
    ...audios.filter(({ codec }) => codec === "speex").flatMap(({ ordinal }) => [`-c:a:${ordinal}`, "libspeex"]),
  ];
}
