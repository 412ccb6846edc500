interface Described {
  label: string;
  help?: string;
  required?: boolean;
  /**
   * The option says how to read the input, so it goes to the first step of a conversion that supports it.
   * Any other option describes the result, and goes to the last such step.
   */
  input?: boolean;
}

export interface OptionChoice {
  value: string;
  label: string;
}

interface NumberOption extends Described {
  type: "integer" | "number";
  min: number;
  max: number;
  /** The value must be a multiple of this. */
  step?: number;
  unit?: string;
  default?: number;
}

interface BooleanOption extends Described {
  type: "boolean";
  default?: boolean;
}

interface ChoiceOption extends Described {
  type: "choice";
  choices: readonly OptionChoice[];
  default?: string;
}

/** Any number of the choices. Where `choices` is empty, the server fills in what is installed. */
interface ChoicesOption extends Described {
  type: "choices";
  choices: readonly OptionChoice[];
  /** With a default, an empty list is valid and means none. */
  default?: readonly string[];
}

/** `texts` is one text for each input, in their order; an empty one means none. */
interface TextOption extends Described {
  type: "text" | "texts" | "url" | "color";
  /** A regular expression for the whole value. */
  pattern?: string;
  example?: string;
  /** A password: never logged or shown, encrypted while stored, and dropped when the job ends. */
  secret?: boolean;
  default?: string;
}

/** A part of a picture or page, in fractions of its width and height as a viewer shows it. */
export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

interface BoxOption extends Described {
  type: "box";
  default?: never;
}

/** A `list` is an array of items. A `map` is an object with an item for each name that the caller chooses. */
interface CollectionOption extends Described {
  type: "list" | "map";
  item: ItemDeclaration;
  /** The most items that it may have. */
  limit: number;
  /** For a map: a regular expression for a whole name. */
  names?: string;
  /** It is handled like a password. */
  secret?: boolean;
  /** A valid value, as JSON. */
  example: string;
  default?: never;
}

/** Only an item can be an object. Its fields cannot be secret. */
interface ObjectItem extends Described {
  type: "object";
  fields: OptionDeclarations;
}

/** Only an item can be a value whose type the file decides: a text, a number, true or false, or a list of texts. */
interface ValueItem extends Described {
  type: "value";
}

export type OptionDeclaration =
  NumberOption | BooleanOption | ChoiceOption | ChoicesOption | TextOption | BoxOption | CollectionOption;
export type ItemDeclaration = OptionDeclaration | ObjectItem | ValueItem;
export interface OptionDeclarations {
  [name: string]: OptionDeclaration;
}
export type OptionDescriptor = OptionDeclaration & { name: string };

type ValueOf<Option> = Option extends { type: "integer" | "number" }
  ? number
  : Option extends { type: "boolean" }
    ? boolean
    : Option extends { type: "choices" | "texts" }
      ? string[]
      : Option extends { type: "choice"; choices: readonly { value: infer Value }[] }
        ? Value
        : StructureOf<Option>;

type StructureOf<Option> = Option extends { type: "box" }
  ? Box
  : Option extends { type: "object"; fields: infer Fields }
    ? GivenOptions<Fields>
    : Option extends { type: "list"; item: infer Item }
      ? ValueOf<Item>[]
      : Option extends { type: "map"; item: infer Item }
        ? Record<string, ValueOf<Item>>
        : Option extends { type: "value" }
          ? string | number | boolean | string[]
          : string;

type NamesWith<Options, Mark> = { [Name in keyof Options]: Options[Name] extends Mark ? Name : never }[keyof Options];

type Values<Options, Present extends keyof Options> = { -readonly [Name in Present]: ValueOf<Options[Name]> } & {
  -readonly [Name in Exclude<keyof Options, Present>]?: ValueOf<Options[Name]>;
};

/** Options as a caller writes them. */
export type GivenOptions<Options> = Values<Options, NamesWith<Options, { required: true }>>;

/** Options after validation, with their defaults filled in. */
export type ParsedOptions<Options> = Values<Options, NamesWith<Options, { required: true } | { default: unknown }>>;

export function choices<const Value extends string>(labels: Record<Value, string>): { value: Value; label: string }[] {
  return Object.entries<string>(labels).map(([value, label]) => ({ value: value as Value, label }));
}
