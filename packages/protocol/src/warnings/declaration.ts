export interface WarningDeclaration {
  /** A few words for the target picker, before the conversion: "Loses transparency". */
  label: string;
  /** The sentence shown afterwards. `{name}` stands for a parameter. */
  message: string;
}

export type WarningDeclarations = Record<string, WarningDeclaration>;
