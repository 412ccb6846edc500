import { FileField, FilewrightProvider, useFileField } from "@filewright/react-widgets";
import { createClient } from "@filewright/sdk";
import { StrictMode, useActionState, useState } from "react";
import { createRoot } from "react-dom/client";
import { Controller, useForm } from "react-hook-form";

const client = createClient({ baseUrl: document.body.dataset.server });
const describe = (value) => (typeof value === "string" ? `job of ${value.length > 8}` : value?.[0]?.name);

const defaultValues = Object.fromEntries(new URLSearchParams(location.search));

function HookForm({ submit, isControlled }) {
  const { control, register, handleSubmit, reset, formState } = useForm({ mode: "onTouched", defaultValues });
  const [sent, setSent] = useState([]);
  const shared = { id: "photo", to: "webp", submit };
  return (
    <form noValidate onSubmit={handleSubmit(({ photo }) => setSent([...sent, describe(photo)]))}>
      <label htmlFor="photo">Photo</label>
      {isControlled ? (
        <Controller
          control={control}
          name="photo"
          rules={{ required: true }}
          render={({ field }) => <FileField {...shared} {...field} />}
        />
      ) : (
        <FileField {...shared} {...register("photo", { required: true })} />
      )}
      {formState.errors.photo && <p>Photo needed</p>}
      <button type="submit">Send</button>
      <button type="button" onClick={() => reset()}>
        Reset
      </button>
      <output>Sent: {sent.join()}</output>
    </form>
  );
}

function OwnMarkup() {
  const field = useFileField({ name: "photo", to: "webp", multiple: true, form: "action" });
  return (
    <div {...field.getRootProps()}>
      <input {...field.getInputProps()} aria-label="Photos" />
      <p>{field.isSubmitHeld ? "Held" : field.status}</p>
    </div>
  );
}

function Action() {
  const [sent, action] = useActionState(
    (before, data) => [...before, ...data.getAll("photo").map(({ name }) => name)],
    [],
  );
  return (
    <>
      <OwnMarkup />
      <form id="action" action={action}>
        <button type="submit">Send</button>
        <output>Sent: {sent.join()}</output>
      </form>
    </>
  );
}

const [, kind, submit] = location.pathname.split("/");

createRoot(document.querySelector("main")).render(
  <StrictMode>
    <FilewrightProvider client={client}>
      {kind === "action" ? <Action /> : <HookForm submit={submit} isControlled={kind === "Controller"} />}
    </FilewrightProvider>
  </StrictMode>,
);
