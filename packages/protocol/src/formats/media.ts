import { type Format, formatsOf } from "./format.ts";
import * as containers from "./media-containers.ts";

const { single, TAGGED, CHAPTERED, M4A, BASIC_TAGS } = containers;

// Formats that share a container, such as MP4 and MOV, have one signature. Inspection tells them apart.

const AUDIO = formatsOf("audio", {
  mp3: [
    "MP3",
    "audio/mpeg",
    {
      extensions: ["mp3", "mpga"],
      signatures: ["ID3\x02", "ID3\x03", "ID3\x04", /^\xff[\xe2\xe3\xf2\xf3\xfa\xfb]/],
      container: single("mp3", { ...TAGGED, chapters: "native" }),
    },
  ],
  wav: [
    "WAV",
    "audio/wav",
    {
      extensions: ["wav", "wave", "bwf"],
      signatures: [/^(?:RIFF|RIFX|RF64|BW64)....WAVE/s],
      container: single("pcm_le", CHAPTERED),
    },
  ],
  aac: [
    "AAC",
    "audio/aac",
    { extensions: ["aac", "adts"], signatures: [/^\xff[\xf0\xf1\xf8\xf9]/], container: single("aac") },
  ],
  ogg: [
    "Ogg Vorbis",
    "audio/ogg",
    { extensions: ["ogg", "oga"], signatures: ["OggS\0"], container: single("vorbis", CHAPTERED) },
  ],
  flac: ["FLAC", "audio/flac", { signatures: ["fLaC"], container: single("flac", CHAPTERED) }],
  m4a: ["MPEG-4 audio", "audio/mp4", { extensions: ["m4a", "m4r", "f4a"], container: single("aac", M4A) }],
  opus: ["Opus", "audio/ogg", { container: single("opus", CHAPTERED) }],
  aiff: [
    "AIFF",
    "audio/aiff",
    {
      extensions: ["aiff", "aif", "aifc"],
      signatures: [/^FORM....AIF[FC]/s],
      container: single("pcm_be", { ...TAGGED, chapters: "native" }),
    },
  ],
  wma: ["Windows Media Audio", "audio/x-ms-wma", { container: single("wmav2", { ...TAGGED, chapters: "native" }) }],
  alac: ["Apple Lossless", "audio/mp4", { extensions: ["m4a"], container: single("alac", M4A) }],
  m4b: ["MPEG-4 audiobook", "audio/mp4", { container: single("aac", M4A) }],
  weba: ["WebM audio", "audio/webm", { container: containers.WEBA }],
  mka: ["Matroska audio", "audio/x-matroska", { container: containers.MKA }],
  ac3: ["Dolby Digital", "audio/ac3", { signatures: ["\x0bw"], container: single("ac3") }],
  eac3: ["Dolby Digital Plus", "audio/eac3", { extensions: ["eac3", "ec3"], container: single("eac3") }],
  mp2: ["MPEG audio layer II", "audio/mpeg", { signatures: [/^\xff[\xf4\xf5\xfc\xfd]/], container: single("mp2") }],
  caf: ["Core Audio", "audio/x-caf", { signatures: ["caff\0"], container: single("pcm_le", { tags: "any" }) }],
  au: [
    "Sun audio",
    "audio/basic",
    { extensions: ["au", "snd"], signatures: [".snd\0"], container: single("pcm_be", { tags: BASIC_TAGS }) },
  ],
  w64: ["Wave64", "audio/x-w64", { signatures: ["riff.\x91"], container: single("pcm_le") }],
  wv: ["WavPack", "audio/x-wavpack", { signatures: ["wvpk"], container: single("wavpack", TAGGED) }],
  tta: ["True Audio", "audio/x-tta", { signatures: ["TTA1"], container: single("tta", TAGGED) }],
  amr: ["AMR speech", "audio/amr", { signatures: ["#!AMR"] }],
  spx: ["Speex", "audio/ogg"],
  dts: ["DTS", "audio/vnd.dts", { signatures: ["\x7f\xfe\x80\x01"] }],
  thd: ["Dolby TrueHD", "audio/vnd.dolby.mlp", { extensions: ["thd", "truehd"], signatures: [/^....\xf8ro\xba/s] }],
  mlp: ["Meridian Lossless Packing", "audio/vnd.dolby.mlp", { signatures: [/^....\xf8ro\xbb/s] }],
  dsf: ["DSD stream", "audio/x-dsf", { signatures: ["DSD \x1c"] }],
  ra: ["RealAudio", "audio/x-pn-realaudio"],
  gsm: ["GSM speech", "audio/x-gsm"],
  voc: ["Creative Voice", "audio/x-voc", { signatures: ["Creative Voice File\x1a"] }],
  sph: ["NIST SPHERE", "audio/x-nist", { extensions: ["sph", "nist"], signatures: ["NIST_1A"] }],
  ircam: [
    "IRCAM sound",
    "audio/x-ircam",
    { extensions: ["ircam", "sf"], signatures: [/^d\xa3[\cA-\cD]\0/, /^\0[\cA-\cD]\xa3d/] },
  ],
  "8svx": ["Amiga 8SVX", "audio/x-8svx", { signatures: [/^FORM....8SVX/s] }],
  avr: ["Audio Visual Research", "audio/x-avr", { signatures: [/^2BIT.{8}[\0\xff]/s] }],
  wve: ["Psion sound", "audio/x-wve", { signatures: ["ALawSoundFile"] }],
  sox: ["SoX sound", "audio/x-sox", { signatures: [".SoX"] }],
  adx: ["CRI ADX", "audio/x-adx", { signatures: [/^\x80\0.{2,400}\(c\)CRI/s] }],
  ast: ["Nintendo audio stream", "audio/x-ast", { signatures: [/^STRM....\0/s] }],
  mmf: ["Yamaha SMAF", "application/vnd.smaf", { signatures: [/^MMMD....CNTI/s] }],
});

/** FFmpeg reads these, but no available program writes them, so no test has a sample. */
const UNPROVED_AUDIO = formatsOf("audio", {
  ape: ["Monkey's Audio", "audio/x-ape", { signatures: [/^MAC .\cO/s] }],
  mpc: ["Musepack", "audio/x-musepack", { signatures: ["MPCKSH", "MP+\x07", "MP+\x17"] }],
  tak: ["TAK", "audio/x-tak", { signatures: ["tBaK"] }],
  oma: ["Sony OpenMG", "audio/x-oma", { extensions: ["oma", "aa3"], signatures: ["ea3\x03"] }],
  dss: ["Digital Speech Standard", "audio/x-dss", { signatures: ["\x02dss", "\x03dss"] }],
  qcp: ["Qualcomm PureVoice", "audio/qcelp", { signatures: [/^RIFF....QLCM/s] }],
});

const VIDEO = formatsOf("video", {
  mp4: [
    "MP4",
    "video/mp4",
    { signatures: [/^....ftyp/s, /^\0...(?:moov|mdat|wide|free|skip|pnot)/s], container: containers.MP4 },
  ],
  avi: [
    "AVI",
    "video/x-msvideo",
    { extensions: ["avi", "divx"], signatures: [/^RIFF....AVI[ X]/s], container: containers.AVI },
  ],
  mkv: ["Matroska", "video/x-matroska", { signatures: ["\x1aE\xdf\xa3"], container: containers.MKV }],
  mov: ["QuickTime", "video/quicktime", { extensions: ["mov", "qt"], container: containers.MOV }],
  webm: ["WebM", "video/webm", { container: containers.WEBM }],
  flv: ["Flash video", "video/x-flv", { signatures: ["FLV\x01"], container: containers.FLV }],
  wmv: [
    "Windows Media Video",
    "video/x-ms-wmv",
    { extensions: ["wmv", "asf"], signatures: ["0&\xb2u\x8ef\xcf\x11"], container: containers.WMV },
  ],
  m4v: ["Apple video", "video/x-m4v", { container: containers.M4V }],
  "3gp": ["3GPP", "video/3gpp", { extensions: ["3gp", "3gpp", "3ga"], container: containers.PHONE }],
  "3g2": ["3GPP2", "video/3gpp2", { container: containers.PHONE }],
  mpeg: [
    "MPEG",
    "video/mpeg",
    { extensions: ["mpg", "mpeg", "mpe"], signatures: ["\0\0\x01\xba", /^RIFF....CDXA/s], container: containers.MPEG },
  ],
  ts: [
    "MPEG transport stream",
    "video/mp2t",
    { signatures: [/^(?=.{0,187}\0)(?:G.{187}){3}/s], container: containers.BROADCAST },
  ],
  m2ts: [
    "AVCHD and Blu-ray",
    "video/mp2t",
    { extensions: ["m2ts", "mts"], signatures: [/^(?=.{0,191}\0)(?:....G.{187}){3}/s], container: containers.M2TS },
  ],
  ogv: ["Ogg video", "video/ogg", { extensions: ["ogv", "ogm"], container: containers.OGV }],
  vob: ["DVD video", "video/mpeg"],
  f4v: ["Flash MP4", "video/x-f4v"],
  mxf: ["Material Exchange Format", "application/mxf", { signatures: ["\x06\x0e+4\x02\x05\x01\x01"] }],
  gxf: ["General Exchange Format", "application/gxf", { signatures: ["\0\0\0\0\x01\xbc"] }],
  dv: ["DV", "video/dv", { signatures: ["\x1f\x07\0\x3f", "\x1f\x07\0\xbf"] }],
  rm: ["RealMedia", "application/vnd.rn-realmedia", { extensions: ["rm", "rmvb"], signatures: [".RMF\0", ".ra\xfd"] }],
  wtv: ["Windows recorded TV", "video/x-ms-wtv", { signatures: ["\xb7\xd8\0 7I\xda\x11"] }],
  amv: ["AMV", "video/x-amv", { signatures: [/^RIFF....AMV /s] }],
  nut: ["NUT", "video/x-nut", { signatures: ["nut/multimedia container\0"] }],
  ivf: ["IVF", "video/x-ivf", { signatures: ["DKIF\0"] }],
  y4m: ["YUV4MPEG", "video/x-yuv4mpeg", { signatures: ["YUV4MPEG2 "] }],
  m2v: ["MPEG video stream", "video/mpeg", { extensions: ["m2v", "m1v", "mpv"], signatures: ["\0\0\x01\xb3"] }],
  h264: ["H.264 stream", "video/h264", { extensions: ["h264", "264"], signatures: [/^\0{2,3}\cA[\t\x27\x47\x67]/] }],
  hevc: [
    "H.265 stream",
    "video/h265",
    { extensions: ["hevc", "h265", "265"], signatures: [/^\0{2,3}\cA[\x40\x46]\cA/] },
  ],
});

export const MEDIA_FORMATS: Format[] = [
  ...AUDIO,
  ...UNPROVED_AUDIO.map((format) => ({ ...format, unproved: true })),
  ...VIDEO,
];
