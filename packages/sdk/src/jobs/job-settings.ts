export interface JobSettings {
  /** Keeps the uploads after success, for another job. */
  keepInputs?: boolean;
  webhookUrl?: string;
  /** Signs the webhook: `whsec_` and 24 to 64 random bytes in base64. */
  webhookSecret?: string;
  /** Your own data, up to 4,096 characters as JSON. It comes back in the job and its webhook. */
  metadata?: Record<string, unknown>;
  /** A presigned URL, or one for each variant. The server PUTs the results there before the job succeeds. */
  deliverTo?: string | Record<string, string>;
}
