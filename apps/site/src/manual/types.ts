export interface ManualPage {
  title: string;
  description: string;
  sections: { id: string; title: string }[];
  html: string;
}

export interface ManualEntry {
  /** Its path in `docs/`. */
  file: string;
  path: string;
  title: string;
  load(): Promise<{ default: ManualPage }>;
}

/** What the search finds: the text under one heading. */
export interface Passage {
  href: string;
  page: string;
  /** Empty for the start of a page. */
  heading: string;
  text: string;
}
