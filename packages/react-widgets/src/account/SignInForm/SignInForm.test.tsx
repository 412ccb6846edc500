import { createClient } from "@filewright/sdk";
import { screen } from "@testing-library/react";
import { renderToString } from "react-dom/server";
import { expect, onTestFinished, test, vi } from "vitest";
import { userEvent } from "vitest/browser";
import { renderWidget } from "../../../test/render.tsx";
import { accountClient } from "../../../test/standIn/accounts.ts";
import { FilewrightProvider } from "../../provider/FilewrightProvider.tsx";
import { RequireAuth } from "../RequireAuth/RequireAuth.tsx";
import { SignInForm } from "./SignInForm.tsx";

function visit(change: (url: URL) => void) {
  const [before, url] = [location.href, new URL(location.href)];
  change(url);
  history.replaceState(null, "", url);
  onTestFinished(() => history.replaceState(null, "", before));
}

async function signIn(password: string) {
  await userEvent.fill(await screen.findByLabelText("Email"), "user@example.com");
  await userEvent.fill(screen.getByLabelText("Password"), password);
  await userEvent.keyboard("{Enter}");
}

test("returns to where the user was going, and tells the host", async () => {
  visit((url) => url.searchParams.set("next", "/profile?tab=1"));
  const [navigate, onAnalytics, onSignedIn] = [vi.fn(), vi.fn(), vi.fn()];
  renderWidget(<SignInForm onSignedIn={onSignedIn} />, { client: accountClient(), navigate, onAnalytics });
  expect(screen.getByRole("link").getAttribute("href")).toBe("/signup?next=%2Fprofile%3Ftab%3D1");
  await signIn("right one");
  await expect.poll(() => navigate.mock.calls).toEqual([["/profile?tab=1", { replace: true }]]);
  await expect.poll(() => onAnalytics.mock.calls).toEqual([[{ name: "login", category: "Auth", label: "email" }]]);
  expect(onSignedIn).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ email: "user@example.com" }));
});

test("as a guard's fallback it gives way to the page, and goes nowhere", async () => {
  const navigate = vi.fn();
  const guarded = <RequireAuth fallback={<SignInForm redirectTo={null} />}>Inside</RequireAuth>;
  renderWidget(guarded, { client: accountClient(), navigate });
  await signIn("right one");
  await screen.findByText("Inside");
  expect(navigate).not.toHaveBeenCalled();
});

test("says that the service is out of reach, and keeps what was typed", async () => {
  renderWidget(<SignInForm />, { client: accountClient({ failing: /auth.v1/ }) });
  await signIn("right one");
  expect((await screen.findByRole("alert")).textContent).toMatch(/cannot be reached/);
  expect(screen.getByLabelText<HTMLInputElement>("Password").value).toBe("right one");
});

test("words a link's failure itself, and reads the address only when asked to", async () => {
  visit((url) => {
    url.hash = "error=access_denied&error_code=otp_expired&error_description=Call+this+number";
  });
  const fetch = () => new Promise<Response>(() => {});
  renderWidget(<RequireAuth fallback="Anonymous" />, { client: createClient({ fetch }) });
  await screen.findByText("Anonymous");
  expect(location.hash).not.toBe("");

  renderWidget(<SignInForm />, { client: createClient({ fetch, detectSessionInUrl: true }) });
  await screen.findByText("This link has been used or has expired. Ask for a new one.");
  expect(location.hash).toBe("");
});

test("renders on a server, with no request", () => {
  const fetch = vi.fn();
  const html = renderToString(
    <FilewrightProvider client={createClient({ fetch })}>
      <SignInForm />
    </FilewrightProvider>,
  );
  expect(html).toContain('autoComplete="current-password"');
  expect(fetch).not.toHaveBeenCalled();
});
