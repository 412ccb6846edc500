import { type KeyboardEvent, type ReactElement, useEffect, useId, useMemo, useRef, useState } from "react";
import { useNavigate } from "react-router";
import type { Hit } from "./manual-search.ts";

type Index = typeof import("./manual-search.ts");

function isShortcut({ key, ctrlKey, metaKey, target }: globalThis.KeyboardEvent): boolean {
  if (ctrlKey || metaKey) return key === "k";
  return key === "/" && !(target as Element).matches("input, textarea, select");
}

function statusOf(index: Index | "failed" | undefined, hits: Hit[]): string {
  if (index === "failed") return "The search could not be loaded. Check your connection, and reload the page.";
  if (!index) return "Loading…";
  return hits.length > 0 ? "" : "Nothing was found.";
}

/** Searches the manual in the browser. The text and the library load when the box first gets the focus. */
export function Search(): ReactElement {
  const navigate = useNavigate();
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [index, setIndex] = useState<Index | "failed">();
  const [query, setQuery] = useState("");
  const [isFocused, setFocused] = useState(false);
  const [active, setActive] = useState(0);
  const hits = useMemo(() => (typeof index === "object" ? index.search(query) : []), [index, query]);
  const isOpen = isFocused && query.trim() !== "";
  const hasList = isOpen && hits.length > 0;

  useEffect(() => {
    function focusOnShortcut(event: globalThis.KeyboardEvent): void {
      if (!isShortcut(event)) return;
      event.preventDefault();
      input.current?.focus();
    }
    addEventListener("keydown", focusOnShortcut);
    return () => removeEventListener("keydown", focusOnShortcut);
  }, []);

  function begin(): void {
    setFocused(true);
    import("./manual-search.ts").then(
      ({ search }) => setIndex({ search }),
      () => setIndex("failed"),
    );
  }

  function open({ href }: Hit): void {
    setQuery("");
    input.current?.blur();
    navigate(href);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const hit = hits[active];
    if (event.key === "Escape") setQuery("");
    if (!hit) return;
    if (event.key === "Enter") open(hit);
    if (!step) return;
    event.preventDefault();
    const next = (active + step + hits.length) % hits.length;
    setActive(next);
    document.getElementById(id + next)?.scrollIntoView({ block: "nearest" });
  }

  return (
    <search className="search">
      <input
        ref={input}
        role="combobox"
        aria-label="Search the manual"
        aria-keyshortcuts="/ Control+K"
        aria-expanded={hasList}
        aria-controls={id}
        aria-activedescendant={hasList ? id + active : undefined}
        placeholder="Search the manual"
        autoComplete="off"
        enterKeyHint="search"
        value={query}
        onFocus={begin}
        onBlur={() => setFocused(false)}
        onKeyDown={onKeyDown}
        onChange={({ target }) => {
          begin();
          setQuery(target.value);
          setActive(0);
        }}
      />
      <kbd aria-hidden>/</kbd>
      <p role="status">{isOpen && statusOf(index, hits)}</p>
      {/* A press must not take the focus from the box, or the list would close before the click. */}
      <div
        id={id}
        role="listbox"
        aria-label="Results"
        hidden={!hasList}
        onMouseDown={(event) => event.preventDefault()}
      >
        {hits.map((hit, position) => (
          <button
            key={hit.href}
            id={id + position}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={position === active}
            onClick={() => open(hit)}
          >
            <strong>{hit.heading ? `${hit.page} › ${hit.heading}` : hit.page}</strong>
            <span>{hit.excerpt}</span>
          </button>
        ))}
      </div>
    </search>
  );
}
