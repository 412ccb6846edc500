import { MANUAL } from "virtual:manual";
import type { MouseEvent, ReactElement } from "react";
import { useNavigate } from "react-router";
import { Meta } from "../components/Meta.tsx";
import { useCopy } from "../components/useCopy.ts";
import { Contents } from "../manual/Contents.tsx";
import { Search } from "../manual/Search.tsx";
import type { ManualPage } from "../manual/types.ts";

/** `html` comes from the build, which renders `docs/` with raw HTML off. */
function Manual({ path, title, description, sections, html }: ManualPage & { path: string }): ReactElement {
  const navigate = useNavigate();
  const copy = useCopy();

  function onClick(event: MouseEvent): void {
    const code = (event.target as Element).closest(".code > button")?.previousElementSibling;
    if (code) copy(code);
    else followWithRouter(event);
  }

  function followWithRouter(event: MouseEvent): void {
    const link = (event.target as Element).closest("a");
    const wantsNewTab = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
    if (wantsNewTab || link?.origin !== location.origin || !MANUAL.some((entry) => entry.path === link.pathname))
      return;
    event.preventDefault();
    navigate(link.pathname + link.hash);
  }

  return (
    <div className="page manual">
      <Meta title={`${title} · Filewright docs`} description={description} />
      <Search />
      <Contents path={path} sections={sections} />
      <article className="prose" onClickCapture={onClick} dangerouslySetInnerHTML={{ __html: html }} />
    </div>
  );
}

export async function pageAt(path: string): Promise<ReactElement | undefined> {
  const page = await MANUAL.find((entry) => entry.path === path)?.load();
  return page && <Manual path={path} {...page.default} />;
}
