import {
  acceptAttribute,
  acceptedBy,
  createFileField,
  type FieldResult,
  type FieldRules,
  type FieldState,
  type FileFieldStore,
  type FilewrightError,
  takesSeveral,
} from "@filewright/sdk";
import {
  type InputHTMLAttributes,
  type Ref,
  type RefCallback,
  useCallback,
  useEffect,
  useImperativeHandle,
  useMemo,
  useRef,
  useState,
} from "react";
import { useBeforePaint } from "../hooks/useBeforePaint.ts";
import { type DropzoneState, useDropzone } from "../hooks/useDropzone.ts";
import { useLatest } from "../hooks/useLatest.ts";
import { useLoaded } from "../hooks/useLoaded.ts";
import { useSignalValue } from "../hooks/useSignalValue.ts";
import { useWarmUp } from "../hooks/useWarmUp.ts";
import { useFilewright } from "../provider/useFilewright.ts";
import { useFieldStrings } from "../strings/field.ts";
import { describeFieldError } from "./describeFieldError.ts";
import { bindFormControl, type FieldEvent, type FormControl } from "./formControl.ts";

/** Files, or with `submit="job"` a job's id. */
export type FieldValue = FileList | readonly File[] | File | string | null;

export interface FileFieldOptions extends FieldRules {
  /** The name under which the form submits the result. */
  name?: string;
  /** For `<label for>`. */
  id?: string;
  /** The id of its form, if it is not inside it. */
  form?: string;
  required?: boolean;
  disabled?: boolean;
  /** The field empties when this does. Other files are taken as if the user added them, and another job is restored. */
  value?: FieldValue;
  /** The result is ready, or a change has made it outdated and the value is empty again. */
  onChange?: (event: FieldEvent) => void;
  /** The focus has left the whole field. */
  onBlur?: (event: FieldEvent) => void;
  /** Called once for each job, when all are ready. */
  onResult?: (result: FieldResult) => void;
  onError?: (error: FilewrightError) => void;
  /** Gets the input that holds the value. It has the methods of a native one, such as `focus` and `reportValidity`. */
  ref?: Ref<HTMLInputElement>;
}

type Actions = Omit<FileFieldStore, "state" | "setRules" | "restore" | "resume" | "release">;

export interface FileFieldState
  extends FieldState,
    Actions,
    Pick<DropzoneState, "isDragging" | "problem" | "getRootProps"> {
  /** A submit is waiting for the work. */
  isSubmitHeld: boolean;
  /** An error in the user's words and language. */
  describe(error: FilewrightError): string;
  /** Opens the file dialog. */
  open(): void;
  /** For an `<input>` inside the root. It is the form's control, so it must stay focusable. */
  getInputProps(): InputHTMLAttributes<HTMLInputElement> & { ref: RefCallback<HTMLInputElement> };
}

function filesOf(value: FieldValue | undefined): File[] {
  if (!value || typeof value === "string") return [];
  return "length" in value ? [...value] : [value];
}

const isEmpty = (value: FieldValue | undefined): boolean =>
  !value || (typeof value !== "string" && !filesOf(value).length);

/** Everything that `FileField` does, for markup of your own. */
export function useFileField(options: FileFieldOptions = {}): FileFieldState {
  const { client } = useFilewright("useFileField()");
  const t = useFieldStrings();
  const { name, id, form, required, disabled, value } = options;
  const { to, accept, combine, multiple, minFiles, maxFiles, maxBytes, aspectRatio, variants, submit } = options;
  const store = useMemo(() => createFileField(client), [client]);
  const state = useSignalValue(store.state);
  const [isSubmitHeld, onHold] = useState(false);
  const input = useRef<HTMLInputElement | null>(null);
  const root = useRef<HTMLElement | null>(null);
  const control = useRef<FormControl>(undefined);
  const lastValue = useRef<FieldValue>(undefined);
  const emitted = useRef<FileList | string | false>(false);
  const holdsEmitted = useRef(false);
  const submitsJob = submit === "job";
  const describe = (error: FilewrightError): string => describeFieldError(t, error, options);
  const latest = useLatest({
    ...options,
    onHold,
    onChange(event: FieldEvent): void {
      emitted.current = event.target.files ?? event.target.value;
      options.onChange?.(event);
    },
    isControlled: "value" in options,
    describe(error: FilewrightError): string {
      const { items } = store.state.peek();
      const item = items.length > 1 && items.find((one) => one.error === error);
      return `${item ? `${item.file.name}: ` : ""}${describe(error)}`;
    },
    // A reset sends no change event, but a host that keeps the value in its own state would go on to submit it.
    onReset: (): unknown => setTimeout(() => isEmpty(latest.current.value) || control.current?.emit("change")),
  });

  const rules = { to, accept, combine, multiple, minFiles, maxFiles, maxBytes, aspectRatio, variants, submit };
  useBeforePaint(() => {
    store.setRules({
      ...rules,
      options: options.options,
      // Getters, because a new function or object at each render must not start the work again.
      get deliverTo() {
        return latest.current.deliverTo;
      },
      get metadata() {
        return latest.current.metadata;
      },
    });
  }, [store, JSON.stringify([rules, options.options])]);

  useBeforePaint(() => {
    if (!input.current || !root.current) throw new Error("useFileField() needs getRootProps() and getInputProps().");
    // A new control starts empty, so it must take the value anew.
    lastValue.current = undefined;
    control.current = bindFormControl(store, input.current, root.current, submitsJob, latest);
    return control.current.stop;
  }, [store, submitsJob]);
  useBeforePaint(() => control.current?.sync());
  // biome-ignore lint/correctness/useExhaustiveDependencies: the control is made again when these change
  useImperativeHandle(options.ref, () => control.current?.carrier as HTMLInputElement, [store, submitsJob]);

  const ownFiles = useRef<File[]>([]);
  useEffect(() => {
    const { status } = store.state.peek();
    const given = filesOf(value);
    const before = lastValue.current;
    const known = [...filesOf(before), ...ownFiles.current];
    const heldEmitted = holdsEmitted.current;
    lastValue.current = value;
    holdsEmitted.current = value === emitted.current;
    if (isEmpty(value)) {
      // After a change, the value is empty until the new result is ready. That echo must not empty the field.
      // A host that has kept the field's own empty value, and now gives another, has been reset.
      const isReset = isEmpty(before) ? heldEmitted && !holdsEmitted.current : status === "ready";
      if (isReset) control.current?.replace();
    } else if (typeof value === "string") {
      if (control.current) control.current.carrier.value = value;
    } else if (given.some((file) => !known.includes(file))) {
      control.current?.replace(given);
    }
  }, [store, value]);

  useEffect(() => {
    const reported = new WeakSet<object>();
    const isNew = (outcome: object): boolean => !reported.has(outcome) && Boolean(reported.add(outcome));
    let counts = "";
    return store.state.subscribe(({ results, error }) => {
      if (results.length) ownFiles.current = results.flatMap(({ contents }) => contents);
      for (const result of results.filter(isNew)) latest.current.onResult?.(result);
      // An error about the number of files is made anew with each state.
      const count = error?.code === "incomplete" ? error.message : "";
      if (error && (count ? count !== counts : isNew(error))) latest.current.onError?.(error);
      counts = count;
    });
  }, [store, latest]);

  const accepted = acceptedBy(options).join();
  useWarmUp(accepted, options.to);
  const formats = useLoaded(
    useCallback(async () => (accepted ? client.formats({ accept: accepted }) : undefined), [client, accepted]),
  );
  const takesMany = takesSeveral(options);
  const dropzone = useDropzone({
    multiple: takesMany,
    disabled,
    // A disabled fieldset disables the input without a prop.
    onFiles: (files) => input.current?.matches(":disabled") || store.add(files),
  });

  return {
    ...store,
    ...state,
    isSubmitHeld,
    isDragging: dropzone.isDragging,
    problem: dropzone.problem,
    describe,
    open: () => input.current?.click(),
    getRootProps() {
      const props = dropzone.getRootProps();
      return {
        ...props,
        ref(element) {
          root.current = element;
          props.ref(element);
        },
      };
    },
    getInputProps: () => ({
      ref(element) {
        input.current = element;
      },
      type: "file",
      id,
      form,
      disabled,
      name: submitsJob ? undefined : name,
      multiple: takesMany,
      accept: formats.data && acceptAttribute(formats.data, accepted.split(",")),
      required: required && state.status === "empty",
      "aria-invalid": state.status === "failed" || undefined,
    }),
  };
}
