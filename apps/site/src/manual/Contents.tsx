import { MANUAL } from "virtual:manual";
import { ChevronDown } from "lucide-react";
import { type ReactElement, useState } from "react";
import { NavLink } from "react-router";
import type { ManualEntry } from "./types.ts";

function chapterOf({ file }: ManualEntry): string {
  const folder = /^(.+?)\//.exec(file)?.[1] ?? "manual";
  return folder.replaceAll("-", " ");
}

const CHAPTERS = [...new Set(MANUAL.map(chapterOf))];

/** Every page of the manual, by folder. On a narrow screen it folds away. */
export function Contents(): ReactElement {
  const [open, setOpen] = useState(false);
  return (
    <nav className="contents" aria-label="Manual">
      <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
        All pages
        <ChevronDown size={18} />
      </button>
      {CHAPTERS.map((chapter) => (
        <div key={chapter}>
          <p>{chapter}</p>
          <ul className="side-links">
            {MANUAL.filter((entry) => chapterOf(entry) === chapter).map(({ path, title }) => (
              <li key={path}>
                <NavLink to={path} end>
                  {path === "/docs" ? "Overview" : title}
                </NavLink>
              </li>
            ))}
          </ul>
        </div>
      ))}
    </nav>
  );
}
