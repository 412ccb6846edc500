import type { Settings } from "../../settings.ts";

function contentSecurityPolicy(settings: Settings, scriptHashes: string[]): string {
  const hasGooglePicker = Boolean(settings.FILEWRIGHT_GDRIVE_CLIENT_ID);
  const directives: Record<string, string[]> = {
    "default-src": ["'self'"],
    // Codecs on the device are WebAssembly. This allows no other `eval`.
    "script-src": [
      "'self'",
      "'wasm-unsafe-eval'",
      ...scriptHashes,
      ...(hasGooglePicker ? ["https://apis.google.com"] : []),
    ],
    // Google's picker styles its dialog inline.
    "style-src": ["'self'", ...(hasGooglePicker ? ["'unsafe-inline'"] : [])],
    "frame-src": hasGooglePicker ? ["https://docs.google.com", "https://accounts.google.com"] : ["'none'"],
    // Avatars come from any host.
    "img-src": ["'self'", "blob:", "data:", "https:"],
    // Some codecs start Workers of their own.
    "worker-src": ["'self'", "blob:"],
    "media-src": ["'self'", "blob:"],
    // "Add File by URL" fetches whatever address the visitor gives.
    "connect-src": ["'self'", "blob:", "https:", "http:"],
    "object-src": ["'none'"],
    "base-uri": ["'none'"],
    "form-action": ["'self'"],
    "frame-ancestors": ["'self'"],
  };
  return Object.entries(directives)
    .map(([name, sources]) => `${name} ${sources.join(" ")}`)
    .join("; ");
}

export function pageHeaders(settings: Settings, scriptHashes: string[]): Record<string, string> {
  return {
    "content-security-policy": contentSecurityPolicy(settings, scriptHashes),
    "referrer-policy": "strict-origin-when-cross-origin",
    "permissions-policy": "camera=(), microphone=(), geolocation=()",
  };
}
