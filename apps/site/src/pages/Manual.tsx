import { MANUAL } from "virtual:manual";
import type { MouseEvent, ReactElement } from "react";
import { useNavigate } from "react-router";
import { Meta } from "../components/Meta.tsx";
import { Contents } from "../manual/Contents.tsx";
import type { ManualPage } from "../manual/types.ts";

/** `html` comes from the build, which renders `docs/` with raw HTML off. */
function Manual({ title, description, sections, html }: ManualPage): ReactElement {
  const navigate = useNavigate();

  function followInPlace(event: MouseEvent): void {
    const link = (event.target as Element).closest("a");
    const wantsNewTab = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
    if (wantsNewTab || link?.origin !== location.origin || !MANUAL.some(({ path }) => path === link.pathname)) return;
    event.preventDefault();
    navigate(link.pathname + link.hash);
  }

  return (
    <div className="page manual">
      <Meta title={`${title} · Filewright docs`} description={description} />
      <Contents />
      <article className="prose" onClickCapture={followInPlace} dangerouslySetInnerHTML={{ __html: html }} />
      {sections.length > 1 && (
        <nav className="outline" aria-label="On this page">
          <p>On this page</p>
          <ul className="side-links">
            {sections.map((section) => (
              <li key={section.id}>
                <a href={`#${section.id}`}>{section.title}</a>
              </li>
            ))}
          </ul>
        </nav>
      )}
    </div>
  );
}

export async function pageAt(path: string): Promise<ReactElement | undefined> {
  const page = await MANUAL.find((entry) => entry.path === path)?.load();
  return page && <Manual {...page.default} />;
}
