import { bytesOf } from "@filewright/protocol/rules/picture/bytes";
import { recognisePicture } from "@filewright/protocol/rules/picture/recognise";
import type { Family } from "../family.ts";
import { pictureConversions } from "./conversions.ts";
import { PICTURE_SOURCES } from "./headers/index.ts";
import { type DevicePictureFacts, inspectPicture } from "./inspect.ts";
import { pictureLook, pictureThumbnail } from "./preview.ts";

export const pictureFamily: Family<DevicePictureFacts> = {
  formats: PICTURE_SOURCES,
  recognise: ({ start, ...sample }) => recognisePicture({ ...sample, head: bytesOf(start) }),
  inspect: inspectPicture,
  conversions: pictureConversions,
  thumbnail: pictureThumbnail,
  look: pictureLook,
};
