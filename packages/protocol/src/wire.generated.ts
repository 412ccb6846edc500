// Generated from ./schemas by scripts/wire-types.ts. Change a schema, then run `npm run wire-types`.
import type { ErrorCode, Params } from "./errors.ts";
import type { FormatGroup } from "./formats/format.ts";
import type { JobStatus } from "./job-status.ts";
import type { OptionDescriptor } from "./options/descriptor.ts";
import type { ToolName } from "./tools/index.ts";

export interface ActivityEntry {
  id: string;
  tool: ToolName;
  status: JobStatus;
  subject?: string;
  /** It ran in the user's browser, so the server never had its files. */
  on_device?: boolean;
  /** The first input's name. Null for tools that take a URL, and on the device. */
  title: string | null;
  /** The format that was asked for, where the tool has a choice. */
  target: string | null;
  input_bytes: number;
  output_bytes: number;
  credits: number;
  created_at: string;
  /** How many results can still be downloaded. */
  output_count: number;
  first_output: JobOutput | null;
  failure: ErrorReply | null;
}

export interface ActivityReply {
  entries: ActivityEntry[];
  /** The `after` of the next page. Null on the last. */
  next: string | null;
}

export interface BundleRequest {
  files: string[];
  name?: string;
}

export interface ChaptersReply {
  chapters: Array<{
    /** Its first page. Counts from 1. */
    page: number;
    /** Null for the pages before the first bookmark. */
    title: string | null;
  }>;
}

/** Public identifiers of the drives that the operator has registered. */
export interface CloudConfig {
  gdrive?: {
    client_id: string;
    api_key?: string;
    app_id?: string;
  };
  dropbox?: {
    app_key: string;
  };
  onedrive?: {
    client_id: string;
  };
}

export interface ConfigReply {
  /** Null for a server that has no account service. */
  supabase: {
    url: string;
    anon_key: string;
  } | null;
  providers: string[];
  cloud: CloudConfig;
  tools: ToolName[];
  limits: Limits;
  access: "public" | "accounts" | "keys";
  signup: boolean;
  /** False where links go to the server's log, since it has no mail server. */
  mail?: boolean;
  operator: {
    name?: string;
    address?: string;
    email?: string;
  };
}

export interface ContactRequest {
  name: string;
  email: string;
  message: string;
}

export interface ConvertReply {
  /** The id to download. */
  converted_file: string;
  warnings: Warning[];
}

export interface ConvertRequest {
  filename: string;
  /** A format's id or extension, such as pdf. */
  target_format: string;
  options?: Record<string, unknown>;
}

export interface DayOfUse {
  /** As `2026-01-31`, in UTC. */
  day: string;
  jobs: number;
  credits: number;
}

export interface DeviceJobRequest {
  tool: ToolName;
  target?:
    | "pdf"
    | "ps"
    | "xps"
    | "oxps"
    | "djvu"
    | "cbz"
    | "cbr"
    | "cb7"
    | "cbt"
    | "docx"
    | "doc"
    | "odt"
    | "rtf"
    | "txt"
    | "html"
    | "md"
    | "docm"
    | "dotx"
    | "dotm"
    | "dot"
    | "ott"
    | "fodt"
    | "sxw"
    | "wordml"
    | "abw"
    | "tex"
    | "rst"
    | "org"
    | "textile"
    | "mediawiki"
    | "dokuwiki"
    | "jira"
    | "creole"
    | "muse"
    | "t2t"
    | "man"
    | "docbook"
    | "jats"
    | "opml"
    | "ipynb"
    | "xlsx"
    | "xls"
    | "ods"
    | "csv"
    | "tsv"
    | "xlsm"
    | "xltx"
    | "xltm"
    | "xlt"
    | "ots"
    | "fods"
    | "spreadsheetml"
    | "dif"
    | "slk"
    | "dbf"
    | "pptx"
    | "ppt"
    | "odp"
    | "ppsx"
    | "potx"
    | "pptm"
    | "ppsm"
    | "potm"
    | "pps"
    | "pot"
    | "otp"
    | "fodp"
    | "odg"
    | "otg"
    | "fodg"
    | "emf"
    | "wmf"
    | "epub"
    | "mobi"
    | "azw"
    | "azw3"
    | "fb2"
    | "lit"
    | "lrf"
    | "pdb"
    | "pmlz"
    | "rb"
    | "tcr"
    | "htmlz"
    | "txtz"
    | "wpd"
    | "wps"
    | "xlsb"
    | "vsdx"
    | "vsd"
    | "pub"
    | "eml"
    | "msg"
    | "tnef"
    | "json"
    | "jsonl"
    | "yaml"
    | "xml"
    | "jpeg"
    | "png"
    | "gif"
    | "tiff"
    | "bmp"
    | "webp"
    | "ico"
    | "avif"
    | "heic"
    | "jxl"
    | "apng"
    | "psd"
    | "svg"
    | "svgz"
    | "eps"
    | "blp"
    | "cals"
    | "cin"
    | "cur"
    | "dcm"
    | "dcx"
    | "dds"
    | "dpx"
    | "exr"
    | "fits"
    | "gbr"
    | "hdr"
    | "icns"
    | "j2k"
    | "jbig"
    | "jng"
    | "jp2"
    | "miff"
    | "mng"
    | "mpo"
    | "msp"
    | "ora"
    | "kra"
    | "pam"
    | "pbm"
    | "pcx"
    | "pfm"
    | "pgm"
    | "pict"
    | "ppm"
    | "psb"
    | "qoi"
    | "ras"
    | "sgi"
    | "tga"
    | "tim"
    | "vicar"
    | "viff"
    | "wbmp"
    | "xbm"
    | "xcf"
    | "xpm"
    | "xwd"
    | "dng"
    | "3fr"
    | "arw"
    | "cr2"
    | "cr3"
    | "crw"
    | "dcr"
    | "erf"
    | "iiq"
    | "mrw"
    | "nef"
    | "orf"
    | "pef"
    | "raf"
    | "rw2"
    | "srw"
    | "mp3"
    | "wav"
    | "aac"
    | "ogg"
    | "flac"
    | "m4a"
    | "opus"
    | "aiff"
    | "wma"
    | "alac"
    | "m4b"
    | "weba"
    | "mka"
    | "ac3"
    | "eac3"
    | "mp2"
    | "caf"
    | "au"
    | "w64"
    | "wv"
    | "tta"
    | "amr"
    | "spx"
    | "dts"
    | "thd"
    | "mlp"
    | "dsf"
    | "ra"
    | "gsm"
    | "voc"
    | "sph"
    | "ircam"
    | "8svx"
    | "avr"
    | "wve"
    | "sox"
    | "adx"
    | "ast"
    | "mmf"
    | "ape"
    | "mpc"
    | "tak"
    | "oma"
    | "dss"
    | "qcp"
    | "mp4"
    | "avi"
    | "mkv"
    | "mov"
    | "webm"
    | "flv"
    | "wmv"
    | "m4v"
    | "3gp"
    | "3g2"
    | "mpeg"
    | "ts"
    | "m2ts"
    | "ogv"
    | "vob"
    | "f4v"
    | "mxf"
    | "gxf"
    | "dv"
    | "rm"
    | "wtv"
    | "amv"
    | "nut"
    | "ivf"
    | "y4m"
    | "m2v"
    | "h264"
    | "hevc"
    | "srt"
    | "vtt"
    | "ass"
    | "ssa"
    | "ttml"
    | "sbv"
    | "sub"
    | "smi"
    | "lrc"
    | "subviewer"
    | "mpl2"
    | "scc"
    | "ttf"
    | "otf"
    | "woff"
    | "woff2"
    | "eot"
    | "ttc"
    | "dfont"
    | "ttx"
    | "pfb"
    | "pfa"
    | "sfd"
    | "zip"
    | "7z"
    | "rar"
    | "tar"
    | "tar.gz"
    | "tar.bz2"
    | "tar.xz"
    | "tar.zst"
    | "tar.lz4"
    | "tar.lz"
    | "tar.lzma"
    | "tar.z"
    | "gz"
    | "bz2"
    | "xz"
    | "zst"
    | "lz4"
    | "lz"
    | "lzma"
    | "z"
    | "jar"
    | "cab"
    | "iso"
    | "wim"
    | "squashfs"
    | "cpio"
    | "ar"
    | "deb"
    | "rpm"
    | "xar"
    | "arj"
    | "lzh";
  input_bytes: number;
  output_bytes: number;
}

export interface EngineHealth {
  available: boolean;
  /** The programs and packages that are not installed. */
  missing: string[];
}

export interface ErrorReply {
  /** A sentence that names the cause and what to do. */
  error: string;
  code: ErrorCode;
  params?: Params;
}

export interface FileDetails {
  pages?: number;
  width?: number;
  height?: number;
  /** In seconds. */
  duration?: number;
  /** It needs a password to open. */
  locked?: boolean;
  /** It has a digital signature, which no changed copy keeps. */
  signed?: boolean;
}

export interface FormFieldsReply {
  fields: Array<{
    /** The full name, as the option `fields` takes it. */
    name: string;
    /** The form's own description of the field. */
    label?: string;
    type: "text" | "checkbox" | "radio" | "dropdown" | "list" | "signature";
    value: string | boolean | string[];
    choices?: Array<{
      value: string;
      label: string;
    }>;
    required?: boolean;
    read_only?: boolean;
    multiline?: boolean;
    /** Each character has a cell of its own. */
    comb?: boolean;
    max_length?: number;
    /** A list that takes several choices. */
    multiple?: boolean;
    /** A dropdown that also takes other text. */
    editable?: boolean;
    /** Where it is shown. A hidden field has none. */
    boxes: Array<{
      /** Counts from 1. */
      page: number;
      /** In fractions of the page as a viewer shows it. */
      box: {
        left: number;
        top: number;
        width: number;
        height: number;
      };
      /** The value that this button of a radio group stands for. */
      choice?: string;
      /** Of its text, in points. */
      size?: number;
      /** Of its text, in degrees anticlockwise. */
      angle?: number;
      align?: "left" | "center" | "right";
    }>;
  }>;
}

export interface FormatInfo {
  id: string;
  name: string;
  group: FormatGroup;
  /** Without the dot. Results get the first. */
  extensions: string[];
  mime: string;
  targets: string[];
  /** Accepted, but no test converts a real file of it. Left out of the format count. */
  unproved?: boolean;
}

export interface FormatsReply {
  formats: FormatInfo[];
  options: {
    tools: Partial<Record<ToolName, OptionDescriptor[]>>;
    /** For each target, the `convert` options that some route to it supports. */
    targets: Record<string, string[]>;
  };
  /** A few English words for each warning code. */
  losses: Record<string, string>;
  /** With `accept`: the extensions of the formats that are left out. */
  refused?: string[];
  /** The codes that name what every file of a pair loses. */
  notes?: string[];
}

export interface HealthReply {
  /** `degraded` when an engine is missing, or when the server is not ready. */
  status: "ok" | "degraded";
  /** Whether the database, the queue, the storage, the disk and the sandbox all work. */
  ready: boolean;
  unreachable: string[];
  sandbox: boolean;
  engines: Record<string, EngineHealth>;
}

export interface ImportNameRequest {
  url: string;
  /** After redirects. */
  final_url: string;
  content_type: string;
  /** Empty if the host sent none. Left out if CORS may have hidden it: then the server asks the host. */
  content_disposition?: string;
}

export interface ImportRequest {
  url: string;
}

export interface JobOutput {
  /** The id to download, or to give to another job as an input. */
  file: string;
  /** For an extracted file, its path inside the archive. */
  name: string;
  size: number;
  /** Its name in the option `variants`. */
  variant?: string;
  /** When an extracted file was last changed, as an ISO 8601 time. */
  modified?: string;
  /** The Unix permissions of an extracted file, such as `755`. */
  mode?: string;
}

export interface JobReply {
  id: string;
  tool: ToolName;
  status: JobStatus;
  /** Null where the engine cannot tell. */
  progress: number | null;
  /** What a running job is doing besides its main work. */
  stage?: string;
  /** That of the token that started it. Only the account can give one. */
  subject?: string;
  metadata?: Record<string, unknown>;
  outputs: JobOutput[];
  warnings: Warning[];
  timings?: JobTimings;
  /** A sentence that names the cause and what to do. */
  error?: string;
  code?: ErrorCode;
  params?: Params;
}

export interface JobRequest {
  tool: ToolName;
  /** Ids of uploads, or of other jobs' outputs. */
  inputs?: string[];
  options?: Record<string, unknown>;
  /** Keeps the uploads after success, for another job. */
  keep_inputs?: boolean;
  /** Gets a POST when the job ends. */
  webhook_url?: string;
  /** Signs the webhook. Without one, the reply brings one for this job. */
  webhook_secret?: string;
  /** Your own data, up to 4,096 characters as JSON. It comes back in the job and its webhook. */
  metadata?: Record<string, unknown>;
  /** Where to PUT the result, or each variant's. The job succeeds only when they are stored. */
  deliver_to?: string | Record<string, string>;
}

/** In milliseconds. */
export interface JobTimings {
  queue: number;
  engine: number;
  verify: number;
}

export interface KeyInfo {
  id: string;
  name: string;
  /** The key's first characters, to recognise it. */
  prefix: string;
  created_at: string;
  /** To the minute. */
  last_used_at: string | null;
}

export interface KeyRequest {
  name: string;
}

export interface KeysReply {
  keys: KeyInfo[];
}

export interface Limits {
  max_upload_bytes: number;
  max_megapixels: number;
  max_archive_entries: number;
  max_unpacked_bytes: number;
  retention_seconds: number;
  /** Null where credits are not limited. */
  daily_credits: number | null;
}

export interface NewJobReply {
  id: string;
  tool: ToolName;
  status: JobStatus;
  /** Null where the engine cannot tell. */
  progress: number | null;
  /** What a running job is doing besides its main work. */
  stage?: string;
  /** That of the token that started it. Only the account can give one. */
  subject?: string;
  metadata?: Record<string, unknown>;
  outputs: JobOutput[];
  warnings: Warning[];
  timings?: JobTimings;
  /** A sentence that names the cause and what to do. */
  error?: string;
  code?: ErrorCode;
  params?: Params;
  /** For a webhook that came without a secret of its own. No later reply has it. */
  webhook_secret?: string;
}

export interface NewKeyReply {
  id: string;
  name: string;
  /** The key's first characters, to recognise it. */
  prefix: string;
  created_at: string;
  /** To the minute. */
  last_used_at: string | null;
  /** Shown only this once. The server keeps only its hash. */
  key: string;
}

export interface PageTextReply {
  lines: Array<{
    text: string;
    /** The upright box around the line, in fractions of the page as a viewer shows it. */
    box: {
      left: number;
      top: number;
      width: number;
      height: number;
    };
    /** Of its largest letters, in points. */
    size: number;
    /** In degrees anticlockwise. */
    angle: number;
  }>;
}

export interface PreviewReply {
  /** Gives the pages or the media, without credentials. Absent for the kind `none`. */
  id?: string;
  name: string;
  kind: "pages" | "picture" | "audio" | "video" | "none";
  /** The size of each page in points, or of the one picture or video in pixels. */
  pages: Array<{
    width: number;
    height: number;
  }>;
  /** Set if only this many seconds from the start are shown. */
  excerpt?: number;
}

export interface PreviewRequest {
  /** The id of an upload or a result. */
  file: string;
  /** Opens a protected file. */
  password?: string;
}

export interface SearchReply {
  /** In the order of the pages. At most 10,000. */
  matches: Array<{
    /** The index of the text that was found, from 0. */
    text: number;
    /** Counts from 1. */
    page: number;
    /** One for each line, in fractions of its page. Text that is cropped away lies outside 0 to 1. */
    boxes: Array<{
      left: number;
      top: number;
      width: number;
      height: number;
      /** Counts from 1. */
      page: number;
    }>;
    context: {
      before: string;
      text: string;
      after: string;
    };
    /** OCR found it in a picture. */
    recognised: boolean;
  }>;
  /** The count of all matches, also those that are not listed. */
  total: number;
  /** Where a text occurs apart from the pages' content. */
  places: Array<{
    /** The index of the text that was found, from 0. */
    text: number;
    kind:
      | "notes"
      | "fields"
      | "links"
      | "bookmarks"
      | "destinations"
      | "labels"
      | "tags"
      | "metadata"
      | "scripts"
      | "attachments"
      | "other";
    /** Counts from 1. */
    page?: number;
    /** Of a note, field or link. */
    box?: {
      left: number;
      top: number;
      width: number;
      height: number;
    };
  }>;
  /** The texts that were not looked for in pictures, since OCR lacks their script. */
  unread: number[];
}

export interface SearchRequest {
  texts: string[];
  /** Leaves out a text that is a part of a longer word. */
  whole_words?: boolean;
}

export interface StatsReply {
  total_conversions: number;
  total_tb: number;
}

export interface TargetsReply {
  targets: Array<{
    id: string;
    /** The `convert` options that apply. */
    options: string[];
    /** The warning codes that the route gives for any such file. */
    losses: string[];
    /** The formats on the way, the target last. A file loses what one of them cannot hold. */
    steps: string[];
  }>;
}

export interface TokenReply {
  token: string;
  expires_at: string;
}

export interface TokenRequest {
  tools: ToolName[];
  /** The largest file that may be uploaded. Default: the server's limit. */
  max_bytes?: number;
  /** In seconds. Default: 900. At most a day. */
  expires_in?: number;
  /** Your id for the user. Other subjects cannot reach their jobs or uploads. */
  subject?: string;
  /** How many jobs this token may start. Failed ones do not count. */
  max_jobs?: number;
  /** Fixed values. Each job gets them, and may not contradict them. */
  options?: Record<string, unknown>;
  /** The metadata of each job. The page cannot change it or add to it. */
  metadata?: Record<string, unknown>;
  /** Where each job's results go. The page cannot read or change the URLs. */
  deliver_to?: string | Record<string, string>;
  /** The origins that a job's own `deliver_to` may name. Default: none, unless the server is public. */
  deliver_origins?: string[];
  /** Gets a POST when a job ends. The page cannot read or change it. */
  webhook_url?: string;
  /** Signs the webhooks. Required with `webhook_url`. */
  webhook_secret?: string;
}

export interface UploadReply {
  /** The upload's id, not the file's name. */
  filename: string;
  name: string;
  /** A MIME type, found from the content. */
  detected_type: string;
  format: string | null;
  size: number;
  targets: string[];
  /** The warning codes to expect, for each target that has any. */
  losses: Record<string, string[]>;
  /** The options that count for this file, for each target that has any. */
  options: Record<string, string[]>;
  details: FileDetails;
  /** Whether `/api/upload/{filename}/preview` has a picture. */
  preview: boolean;
  /** Why it cannot be converted: it is empty, damaged, unknown or over a limit. */
  problem?: ErrorReply;
  /** The tools of this server that take the file. */
  tools: ToolName[];
  /** For each other tool that takes files, the error that a job would get. */
  refusals: Partial<Record<ToolName, ErrorReply>>;
  /** For each target that its format can reach but this file cannot, the error that a conversion would get. */
  target_refusals: Record<string, ErrorReply>;
}

export interface UsageReply {
  /** Credits a day. Null where there is no limit, and then `left` is null too. */
  allowance: number | null;
  used: number;
  left: number | null;
  resets_at: string;
  /** The last thirty days, the oldest first and today last. */
  days: DayOfUse[];
}

/** Something that the result could not keep. */
export interface Warning {
  code: string;
  message: string;
  /** Set where every file of this pair of formats has this loss. Show it quietly. */
  level?: "note";
  params?: Params;
}

export interface WebhookEvent {
  type: "job.succeeded" | "job.failed" | "job.cancelled";
  /** When the job ended. */
  timestamp: string;
  data: JobReply;
}
