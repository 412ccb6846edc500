import type { SocialProvider } from "@filewright/sdk";
import type { ReactElement } from "react";
import { Button } from "../../primitives/Button/Button.tsx";
import { useFilewright } from "../../provider/useFilewright.ts";
import { useAction } from "../useAction.ts";
import { useAuth } from "../useAuth.ts";
import { useAccountWords } from "../wording.ts";

export const PROVIDER_NAMES: Record<SocialProvider, string> = {
  google: "Google",
  github: "GitHub",
  facebook: "Facebook",
  twitter: "X (Twitter)",
};

interface SocialButtonsProps {
  providers: SocialProvider[] | undefined;
  event: "login" | "signup";
  returnTo: () => string;
}

export function SocialButtons({ providers = [], event, returnTo }: SocialButtonsProps): ReactElement | null {
  const { track } = useFilewright();
  const { signInWithProvider } = useAuth();
  const { busy, run } = useAction();
  const t = useAccountWords();
  if (providers.length === 0) return null;

  const leaveFor = (provider: SocialProvider): Promise<void> => {
    track({ name: event, category: "Auth", label: provider });
    return signInWithProvider(provider, { redirectTo: returnTo() });
  };
  return (
    <>
      <p className="fw-note fw-divider">{t("auth.or")}</p>
      {providers.map((provider) => (
        <Button key={provider} disabled={busy} onClick={() => run(() => leaveFor(provider))}>
          {t("auth.continueWith", { provider: PROVIDER_NAMES[provider] })}
        </Button>
      ))}
    </>
  );
}
