import { PICTURE_FORMATS } from "@filewright/protocol/catalogue";
import { ServiceError } from "../../errors.ts";
import type { Family } from "../family.ts";
import type { PictureFacts } from "./facts.ts";
import { inspectPicture } from "./inspect.ts";
import { pictureLosses } from "./losses.ts";
import { recognisePicture } from "./recognise.ts";
import { verifyPicture } from "./verify.ts";

export const pictureFamily: Family<PictureFacts> = {
  id: "picture",
  formats: PICTURE_FORMATS,
  // sharp comes with the server. Each other reader is declared by its engine, whose formats go with it.
  needs: {},
  recognise: recognisePicture,
  inspect: inspectPicture,
  refusal: ({ frames }, target) =>
    target.id === "apng" && frames === 1
      ? new ServiceError("unsupported_conversion", "APNG is unsupported for a picture that does not move. Choose PNG.")
      : undefined,
  losses: pictureLosses,
  verify: verifyPicture,
};
