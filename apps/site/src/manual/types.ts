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
