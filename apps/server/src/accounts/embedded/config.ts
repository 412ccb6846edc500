import { MIN_PASSWORD_LENGTH } from "@filewright/protocol";
import type { IAppConfig } from "@supabase/lite";
import { deriveKey } from "../../platform/derive-key.ts";
import type { Settings } from "../../settings.ts";
import { namedOrigins } from "./redirects.ts";

type AuthConfig = NonNullable<IAppConfig["auth"]>;

interface Provider {
  enabled: true;
  client_id: string;
  secret: string;
  url?: string;
}

/** A link contains the hash of its code, so a short code could be guessed. */
const CODE_DIGITS = 32;

export function embeddedKeys(secret: string): { anon: string; service: string; jwt: string } {
  const key = (purpose: string): string => deriveKey(secret, `supabase ${purpose}`).toString("base64url");
  return { anon: `sb_publishable_${key("anon")}`, service: `sb_secret_${key("service")}`, jwt: key("jwt") };
}

/** Embedded Supabase implements these two of the four. */
export function embeddedProviders(settings: Settings): { google?: Provider; github?: Provider } {
  const { FILEWRIGHT_GOOGLE_CLIENT_ID: google, FILEWRIGHT_GOOGLE_CLIENT_SECRET: googleSecret = "" } = settings;
  const { FILEWRIGHT_GITHUB_CLIENT_ID: github, FILEWRIGHT_GITHUB_CLIENT_SECRET: githubSecret = "" } = settings;
  const url = settings.FILEWRIGHT_GITHUB_URL;
  return {
    ...(google && { google: { enabled: true, client_id: google, secret: googleSecret } }),
    ...(github && { github: { enabled: true, client_id: github, secret: githubSecret, ...(url && { url }) } }),
  };
}

export function authConfig(settings: Settings, secret: string, siteUrl: string): AuthConfig {
  const keys = embeddedKeys(secret);
  const external = embeddedProviders(settings);
  const origins = namedOrigins(settings);
  if (!settings.FILEWRIGHT_PUBLIC_URL) origins.push(`http://localhost:${new URL(siteUrl).port}`);
  return {
    enabled: true,
    jwt_secret: keys.jwt,
    publishable_key: keys.anon,
    secret_key: keys.service,
    site_url: siteUrl,
    additional_redirect_urls: origins.map((origin) => `${origin}/**`),
    enable_signup: settings.FILEWRIGHT_SIGNUP,
    minimum_password_length: MIN_PASSWORD_LENGTH,
    external,
    email: {
      // Otherwise a social sign-in would join an unverified account with the same address.
      enable_confirmations: Boolean(settings.SMTP_URL) || Object.keys(external).length > 0,
      // With it on, only the old mailbox is asked, and a user could take any address as theirs.
      double_confirm_changes: false,
      otp_length: CODE_DIGITS,
      max_frequency: settings.FILEWRIGHT_RATE_LIMIT === "off" ? "0s" : "30s",
    },
  };
}
