/** The family's formats, grouped by how they are stored and read. */
export const WORD_PACKAGES = ["docx", "docm", "dotx", "dotm"];
export const WRITER_FILES = [...WORD_PACKAGES, ..."doc dot odt ott fodt rtf sxw wordml abw wpd wps".split(" ")];
export const WORKBOOKS = "xlsx xlsm xltx xltm xlsb xls xlt ods ots fods spreadsheetml dif slk dbf".split(" ");
export const PRESENTATIONS = "pptx pptm ppsx ppsm potx potm ppt pps pot odp otp fodp".split(" ");
export const OPENDOCUMENT = "odt ott fodt sxw ods ots fods odp otp fodp odg otg fodg".split(" ");
export const DRAWINGS = ["odg", "otg", "fodg", "vsd", "vsdx", "pub", "emf", "wmf"];
export const EBOOKS = "epub mobi azw azw3 fb2 lit lrf pdb pmlz rb tcr htmlz txtz".split(" ");
export const DELIMITED = ["csv", "tsv"];
export const LIGHT_MARKUP = "md tex rst org textile mediawiki dokuwiki jira creole muse t2t man".split(" ");

/** Text that does not declare its encoding. Only a file's name tells these apart. */
export const PLAIN_TEXT = ["txt", "html", ...DELIMITED, ...LIGHT_MARKUP];

/** Targets in which a single file cannot embed pictures. */
export const PICTURELESS = [..."txt tex org mediawiki dokuwiki jira".split(" "), ...DELIMITED];
