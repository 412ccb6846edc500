import { FilewrightError } from "../errors.ts";
import { sleep } from "../sleep.ts";
import { randomId } from "../waiting.ts";
import type { SignInSettings } from "./adapter.ts";

export interface Grant {
  token: string;
  expires: number;
}

interface SignIn extends SignInSettings {
  clientId: string;
  redirectUri: string;
  signal?: AbortSignal;
}

type Answer = Record<string, string | undefined>;

const WATCH_GAP_MS = 250;

const cancelled = (): FilewrightError => new FilewrightError("cloud_cancelled", "Sign-in cancelled.");

async function challengeOf(verifier: string): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(verifier)));
  return btoa(String.fromCharCode(...digest))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

async function awaitAnswer(popup: Window, state: string, { redirectUri, signal }: SignIn): Promise<Answer> {
  let answer: Answer | undefined;
  const listen = ({ origin, data }: MessageEvent): void => {
    if (origin === new URL(redirectUri).origin && data?.state === state) answer = data;
  };
  addEventListener("message", listen);
  try {
    // One more round after the window has closed lets its last message arrive.
    for (let closed = false; !answer && !closed; ) {
      closed = popup.closed;
      await sleep(WATCH_GAP_MS, signal);
    }
  } finally {
    removeEventListener("message", listen);
  }
  if (!answer || answer.error === "access_denied") throw cancelled();
  return answer;
}

/** OAuth in a window of its own, which returns through the callback page. No secret is involved. */
export async function signIn(request: SignIn): Promise<Grant> {
  const { authorizeUrl, tokenUrl, scope, signal } = request;
  // Before any await, while the click still allows a window.
  const popup = open("", "_blank", "popup,width=520,height=680");
  if (!popup) throw new Error("The browser blocked the sign-in window.");

  const client = { client_id: request.clientId, redirect_uri: request.redirectUri };
  // The callback page reads from the state which site it is to answer.
  const state = `${randomId()}~${location.origin}`;
  const verifier = [randomId(), randomId()].join("-").padEnd(43, "-");
  let answer: Answer;
  try {
    const flow: Record<string, string> = tokenUrl
      ? { response_type: "code", code_challenge: await challengeOf(verifier), code_challenge_method: "S256" }
      : { response_type: "token" };
    popup.location.href = `${authorizeUrl}?${new URLSearchParams({ ...client, ...flow, scope, state })}`;
    answer = await awaitAnswer(popup, state, request);
  } finally {
    popup.close();
  }

  if (tokenUrl && answer.code) {
    const proof = { grant_type: "authorization_code", code: answer.code, code_verifier: verifier };
    const body = new URLSearchParams({ ...client, ...proof });
    answer = await (await fetch(tokenUrl, { method: "POST", body, signal })).json();
  }
  if (!answer.access_token) throw new Error(answer.error_description ?? answer.error ?? "No token came back.");
  return { token: answer.access_token, expires: Date.now() + Number(answer.expires_in ?? 3600) * 1000 };
}
