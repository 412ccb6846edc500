import { browser } from "./browser.ts";
import { createClientOn, type FilewrightClient } from "./client.ts";
import type { ClientOptions } from "./client-options.ts";

export type {
  Box,
  ErrorCode,
  FileDetails,
  FormatGroup,
  FormatInfo,
  JobStatus,
  JobTimings,
  OptionChoice,
  OptionDescriptor,
  Params,
  SocialProvider,
  ToolName,
  ToolTraits,
  Warning,
  WarningCode,
  WebhookEvent,
} from "@filewright/protocol";
export {
  CONTACT_LIMITS,
  camelCase,
  clamp,
  FRESH_SIGN_IN_MINUTES,
  MAX_KEY_NAME_LENGTH,
  MIN_PASSWORD_LENGTH,
  matchesFormat,
  parseFormatNames,
  TOOL_TRAITS,
} from "@filewright/protocol";
export { placeStamp, type StampPlacement, stampTexts } from "@filewright/protocol/rules/stamp";
export type { ReadonlySignal } from "@preact/signals-core";
export {
  type Account,
  type Activity,
  type ActivityPage,
  type ApiKey,
  type EmbedToken,
  getAccount,
  type NewApiKey,
  type TokenLimits,
  type Usage,
} from "./account/account.ts";
export type { Admin, ContactMessage, Page, Paging, Profile } from "./account/admin.ts";
export { type Auth, type AuthActions, getAuth, type ProfileChanges, type Proof, type Redirect } from "./auth/auth.ts";
export type * from "./auth/auth-state.ts";
export type { User } from "./auth/user.ts";
export type { Backend, Formats, FormatsQuery, Run, RunControl, Runner, RunRequest } from "./backends/backend.ts";
export type { DeviceHost, DeviceHostServer } from "./backends/device/host.ts";
export type { FilewrightClient, Stats } from "./client.ts";
export type * from "./client-options.ts";
export type { DriveItem } from "./cloud/adapter.ts";
export type { Cloud, CloudRequest } from "./cloud/cloud.ts";
export type * from "./cloud/cloud-options.ts";
export type * from "./config.ts";
export { conversionMessage, FilewrightError, type FilewrightErrorCode, isFilewrightError } from "./errors.ts";
export { cropWithin, largestCrop } from "./field/crop.ts";
export { takesSeveral } from "./field/describe-field.ts";
export { acceptedBy } from "./field/entry.ts";
export type * from "./field/field-state.ts";
export { createFileField } from "./field/file-field.ts";
export type { QueryParams, QueryState } from "./http/cache.ts";
export type * from "./jobs/job.ts";
export type { JobSettings } from "./jobs/job-settings.ts";
export { askBeforeLeaving } from "./leaving.ts";
export type * from "./results/preview.ts";
export type * from "./results/result-file.ts";
export type { Results } from "./results/results.ts";
export { type Accept, acceptAttribute, acceptsFileName, formatsByFileName } from "./targets/format-names.ts";
export {
  assignTarget,
  changeTarget,
  fixedTarget,
  startWithTargets,
  type TargetOptions,
  targetsOf,
} from "./targets/targets.ts";
export type { TaskInput } from "./tasks/input.ts";
export type { Progress, RunOptions } from "./tasks/run.ts";
export type { Saved } from "./tasks/save-unexpired.ts";
export type { Task, TaskInit } from "./tasks/task-core.ts";
export type { SetAside, TaskList, TaskListInit, TaskListSummary } from "./tasks/task-list.ts";
export { isBusy, type TaskResult, type TaskState, type TaskStatus } from "./tasks/task-state.ts";
export type { OptionValues, ToolOptions } from "./tool-options.ts";
export type { Tools } from "./tools.ts";
export type { Content, NamedContent, Source } from "./uploads/source.ts";
export type { Upload, UploadOptions, UploadPurpose } from "./uploads/upload.ts";
export type { Abortable } from "./waiting.ts";
export { verifyWebhook, type WebhookHeaders } from "./webhook.ts";
export { chooseWhere, chosenWhere, onWhereChosen, type Place, type Where } from "./where.ts";

/** Makes no request and touches no browser global until it is used. */
export function createClient(options: ClientOptions = {}): FilewrightClient {
  return createClientOn(browser, options);
}
export type { ExpectedJob } from "./account/verify-job.ts";
