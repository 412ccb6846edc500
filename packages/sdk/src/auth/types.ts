import type { SocialProvider } from "@filewright/protocol";
import type { ReadonlySignal } from "@preact/signals-core";

export interface User {
  id: string;
  email: string | null;
  /** The address that `updateEmail` asked for within the last hour, until its link is opened. */
  pendingEmail: string | null;
  displayName: string | null;
  photoURL: string | null;
  /** From the `admins` table. It decides what to show; the server decides what is allowed. */
  isAdmin: boolean;
  /** False while that table could not be read. `isAdmin` is then false too, and `refresh` asks again. */
  isAdminKnown: boolean;
  /** `email`, or the social provider of the first sign-in. */
  provider: string;
  createdAt: string;
  /** Whatever `updateProfile` has stored. The user can write all of it. */
  metadata: Record<string, unknown>;
}

export interface Session {
  accessToken: string;
}

/** What went wrong with no call to report it to. */
export type AuthProblem = "link_expired" | "sign_in_failed" | "session_expired" | "unavailable";

export interface AuthState {
  /** True until the stored session has been read. */
  loading: boolean;
  user: User | null;
  session: Session | null;
  /** Cleared by the next sign-in, sign-out or request for a link. */
  problem: AuthProblem | null;
}

export interface Redirect {
  /** Where the link or the provider leads back to: a path of this page's site, or a whole address. */
  redirectTo?: string;
}

export interface Proof {
  /** Without it, the sign-in must be at most ten minutes old, or the call fails with `reauthentication_needed`. */
  currentPassword?: string;
}

export interface ProfileChanges extends Record<string, unknown> {
  displayName?: string;
  photoURL?: string;
}

/** The account service's own errors are passed on unchanged; they have a `code`, such as `invalid_credentials`. */
export interface AuthActions {
  /** The state, once it is no longer loading. */
  ready(): Promise<AuthState>;
  /** Loads the user afresh, and notices a session that was ended elsewhere. Out of reach, it changes nothing. */
  refresh(): Promise<void>;
  /** Whether sign-up is open, and the configured providers. `sendsMail` is false where links go to the server's log. */
  methods(): Promise<{ signUp: boolean; providers: SocialProvider[]; sendsMail?: boolean }>;
  /** The confirmation link leads to `/dashboard` by default. */
  signUp(
    email: string,
    password: string,
    options?: Redirect & { displayName?: string },
  ): Promise<{ needsConfirmation: boolean }>;
  signIn(email: string, password: string): Promise<void>;
  /** Leaves the page for the provider, which leads back to `/dashboard` by default. */
  signInWithProvider(provider: SocialProvider, options?: Redirect): Promise<void>;
  /** Ends this browser's session, even while the service is out of reach. Empties the client's task lists. */
  signOut(): Promise<void>;
  /** An unconfirmed user has no session, so give the address. Default: the signed-in user's. */
  resendVerification(email?: string, options?: Redirect): Promise<void>;
  /** Mails a link to `/reset-password`. It succeeds for an unknown address too. */
  resetPassword(email: string, options?: Redirect): Promise<void>;
  /** Also ends the user's other sessions. */
  updatePassword(password: string, proof?: Proof): Promise<void>;
  /** Mails a link to the new address, which leads to `/profile` by default. The address changes when it is opened. */
  updateEmail(email: string, options?: Proof & Redirect): Promise<void>;
  /** Merges `data` into the user's metadata. */
  updateProfile(data: ProfileChanges): Promise<void>;
  /** Removes the user with their keys, history and files. */
  deleteAccount(proof?: Proof): Promise<void>;
}

export interface Auth extends AuthActions {
  readonly state: ReadonlySignal<AuthState>;
}

/** A client from supabase-js's `createClient`, of any 2.x version. */
export interface HostSupabaseClient {
  auth: object;
  from(table: string): unknown;
}

export type SessionStore = Pick<Storage, "getItem" | "setItem" | "removeItem">;
