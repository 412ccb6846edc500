import { PICTURE_FORMATS } from "@filewright/protocol/catalogue";
import type { PictureFacts } from "@filewright/protocol/rules/picture/facts";
import { pictureLosses } from "@filewright/protocol/rules/picture/losses";
import { recognisePicture } from "@filewright/protocol/rules/picture/recognise";
import { ServiceError } from "../../errors.ts";
import { joinNeeds, optionalNeeds } from "../../platform/sandbox/needs.ts";
import type { Family } from "../family.ts";
import { CONTENT_NEEDS } from "../shared/content-check/checker.ts";
import { INSPECT_NEEDS, inspectPicture } from "./inspect.ts";
import { PIPELINE_NEEDS } from "./pipeline/needs.ts";
import { verifyPicture } from "./verify/index.ts";

export const pictureFamily: Family<PictureFacts> = {
  id: "picture",
  formats: PICTURE_FORMATS,
  // Verification asks the content checker for blank pages.
  needs: joinNeeds(optionalNeeds(...INSPECT_NEEDS, CONTENT_NEEDS), PIPELINE_NEEDS),
  recognise: recognisePicture,
  inspect: inspectPicture,
  refusal: ({ frames }, target) =>
    target.id === "apng" && frames === 1
      ? new ServiceError("unsupported_conversion", "APNG is unsupported for a picture that does not move. Choose PNG.")
      : undefined,
  losses: pictureLosses,
  verify: verifyPicture,
};
