import { FileField, FilewrightProvider } from "@filewright/react-widgets";
import "@filewright/react-widgets/styles.css";
import { createClient } from "@filewright/sdk";
import { type FormEvent, type ReactElement, StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";
import "./style.css";

type Urls = Record<string, string>;

async function post<Reply>(path: string, body?: FormData): Promise<Reply> {
  const response = await fetch(path, { method: "POST", body });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

const newSession = (): Promise<{ baseUrl: string; token: string; expiresAt: string }> => post("/api/session");
let session = await newSession();

const client = createClient({
  baseUrl: session.baseUrl,
  async token() {
    if (Date.parse(session.expiresAt) - Date.now() < 60_000) session = await newSession();
    return session.token;
  },
});

function AvatarForm(): ReactElement {
  const [saved, setSaved] = useState<Urls>();
  const [message, setMessage] = useState("");

  async function save(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const form = event.currentTarget;
    try {
      setSaved(await post<Urls>("/api/avatar", new FormData(form)));
      setMessage("Saved.");
      form.reset();
    } catch {
      setMessage("The picture was not saved. Try again.");
    }
  }

  return (
    <form onSubmit={save}>
      <h1>Your picture</h1>
      {saved && <img className="avatar" src={saved.large} width={128} height={128} alt="You" />}
      <label htmlFor="avatar">New picture</label>
      <FileField
        id="avatar"
        name="avatar"
        to="webp"
        aspectRatio={1}
        variants={{ large: { width: 512 }, small: { width: 64 } }}
        deliverTo={() => post<Urls>("/api/upload-urls")}
        submit="job"
        capture="user"
        required
      />
      <button type="submit">Save</button>
      <output>{message}</output>
    </form>
  );
}

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <FilewrightProvider client={client}>
      <AvatarForm />
    </FilewrightProvider>
  </StrictMode>,
);
