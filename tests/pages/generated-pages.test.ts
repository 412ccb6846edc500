import { test } from "vitest";
import { useSite } from "../support/site.ts";
import { PATHS } from "./built-site.ts";
import { expectFlawless, tabFor, VIEWS } from "./inspect.ts";

const GENERATED = PATHS.filter((path) => /^\/(convert|docs)\//.test(path));

const site = useSite();

// These pages share two templates. Each page gets both widths and both themes, in two of the four combinations.
test.each(VIEWS.map((view, place) => ({ ...view, half: Math.floor(place / 2) })))(
  "pair pages and the manual are flawless at $width px in the $theme theme",
  { timeout: 600_000 },
  async (view) => {
    const paths = GENERATED.filter((_, place) => place % 2 === view.half);
    await expectFlawless(await tabFor(site, view), paths, view);
  },
);
