import type { MetadataTags } from "mediabunny";

/** Values by the names of Vorbis comments, as the shared rules have them. */
export type Tags = Map<string, string[]>;

interface Field {
  /** Mediabunny's own name, where it reads and writes the tag in every format. */
  own?: keyof MetadataTags;
  id3?: string;
  mp4?: string;
  /** Its name in a free-form field of ID3 and MP4, where players expect another than ours. */
  label?: string;
  /** Further keys that are read. */
  others?: string;
}

const musicBrainz = (label: string): Field => ({ label: `MusicBrainz ${label}` });

/** Any other tag keeps its name. */
export const FIELDS: Record<string, Field> = {
  TITLE: { own: "title", others: "TIT2 TT2 ©nam INAM name titl" },
  ARTIST: { own: "artist", others: "TPE1 TP1 ©ART IART" },
  ALBUM: { own: "album", others: "TALB TAL ©alb IPRD albm" },
  ALBUMARTIST: { own: "albumArtist", others: "TPE2 TP2 aART" },
  GENRE: { own: "genre", others: "TCON TCO ©gen gnre IGNR" },
  COMMENT: { own: "comment", others: "COMM COM ©cmt ICMT" },
  DESCRIPTION: { own: "description", others: "TIT3 TT3 desc ©des" },
  LYRICS: { own: "lyrics", others: "USLT ULT ©lyr" },
  BPM: { own: "beatsPerMinute", others: "TBPM TBP tmpo" },
  TRACKNUMBER: { own: "trackNumber", others: "TRCK TRK trkn IPRT ITRK PART_NUMBER track" },
  TRACKTOTAL: { own: "tracksTotal", others: "TOTALTRACKS TOTAL_PARTS" },
  DISCNUMBER: { own: "discNumber", others: "TPOS TPA disk DISC" },
  DISCTOTAL: { own: "discsTotal", others: "TOTALDISCS" },
  // Mediabunny would turn a year into its first of January.
  DATE: { id3: "TDRC", mp4: "©day", others: "TYER TYE ICRD" },
  COMPOSER: { id3: "TCOM", mp4: "©wrt", others: "TCM IMUS" },
  COPYRIGHT: { id3: "TCOP", mp4: "cprt", others: "ICOP ©cpy" },
  GROUPING: { id3: "TIT1", mp4: "©grp", others: "TT1 GRP1" },
  LABEL: { id3: "TPUB" },
  ISRC: { id3: "TSRC" },
  KEY: { id3: "TKEY", label: "initialkey" },
  COMPILATION: { id3: "TCMP", mp4: "cpil", others: "TCP" },
  DISCSUBTITLE: { id3: "TSST" },
  WORK: { mp4: "©wrk" },
  MOVEMENTNAME: { id3: "MVNM", mp4: "©mvn" },
  MOVEMENT: { id3: "MVIN", mp4: "©mvi" },
  MOVEMENTTOTAL: { mp4: "©mvc" },
  CONDUCTOR: { id3: "TPE3" },
  REMIXER: { id3: "TPE4" },
  LYRICIST: { id3: "TEXT" },
  DIRECTOR: { mp4: "©dir" },
  ENCODEDBY: { id3: "TENC", others: "TEN ITCH ©enc" },
  ENGINEER: { others: "IENG" },
  MOOD: { id3: "TMOO" },
  MEDIA: { id3: "TMED", others: "IMED" },
  LANGUAGE: { id3: "TLAN", others: "ILNG" },
  KEYWORDS: { mp4: "keyw", others: "IKEY" },
  SUBJECT: { others: "ISBJ" },
  ARCHIVE: { others: "IARL" },
  COMMISSIONEDBY: { others: "ICMS" },
  SYNOPSIS: { mp4: "ldes" },
  WEBSITE: { id3: "WOAR", others: "©url" },
  LICENSE: { id3: "WCOP" },
  RATING: { id3: "POPM" },
  RELEASEDATE: { id3: "TDRL" },
  ORIGINALDATE: { id3: "TDOR", others: "TORY" },
  ORIGINALARTIST: { id3: "TOPE", others: "©ope" },
  ORIGINALALBUM: { id3: "TOAL" },
  TITLESORT: { id3: "TSOT", mp4: "sonm" },
  ARTISTSORT: { id3: "TSOP", mp4: "soar" },
  ALBUMSORT: { id3: "TSOA", mp4: "soal" },
  ALBUMARTISTSORT: { id3: "TSO2", mp4: "soaa" },
  COMPOSERSORT: { id3: "TSOC", mp4: "soco" },
  SHOW: { mp4: "tvsh" },
  NETWORK: { mp4: "tvnn" },
  EPISODE_ID: { mp4: "tven" },
  SEASON_NUMBER: { mp4: "tvsn" },
  EPISODE_SORT: { mp4: "tves" },
  MUSICBRAINZ_TRACKID: { ...musicBrainz("Track Id"), id3: "UFID" },
  MUSICBRAINZ_RELEASETRACKID: musicBrainz("Release Track Id"),
  MUSICBRAINZ_ALBUMID: musicBrainz("Album Id"),
  MUSICBRAINZ_ARTISTID: musicBrainz("Artist Id"),
  MUSICBRAINZ_ALBUMARTISTID: musicBrainz("Album Artist Id"),
  MUSICBRAINZ_RELEASEGROUPID: musicBrainz("Release Group Id"),
  MUSICBRAINZ_WORKID: musicBrainz("Work Id"),
  MUSICBRAINZ_DISCID: musicBrainz("Disc Id"),
  RELEASETYPE: musicBrainz("Album Type"),
  RELEASESTATUS: musicBrainz("Album Status"),
  RELEASECOUNTRY: musicBrainz("Album Release Country"),
  ACOUSTID_ID: { label: "Acoustid Id" },
  ACOUSTID_FINGERPRINT: { label: "Acoustid Fingerprint" },
};

const normalised = (key: string): string => key.replace(/[\s_]/g, "").toUpperCase();

const NAMES = new Map(
  Object.entries(FIELDS).flatMap(([name, { id3, mp4, label, others = "" }]) =>
    [name, id3, mp4, label, ...others.split(" ")].flatMap((key) => (key ? [[normalised(key), name] as const] : [])),
  ),
);

export const standardName = (key: string): string | undefined => NAMES.get(normalised(key));

export const labelOf = (name: string): string => FIELDS[name]?.label ?? name;

/** For a field that players read as one text. A slash would split AC/DC. */
export const joined = (values: string[]): string => values.join("; ");
