import type { ReactElement } from "react";
import { useRetention } from "../components/useRetention.ts";
import { InformationPage } from "../legal/InformationPage.tsx";
import { Link } from "../routing/Link.tsx";

export default function AboutPage(): ReactElement {
  const retention = useRetention();
  return (
    <InformationPage title="About Filewright" lead="File conversion that any website can embed and anyone can host.">
      <h2>What happens to a file</h2>
      <ol>
        <li>Its format is recognized by its content, so a wrong extension does no harm.</li>
        <li>The way to the new format that loses least is chosen.</li>
        <li>The result is opened again and compared with your file. One that fails this check is never offered.</li>
        <li>You are told what the new format could not keep, such as transparency or a subtitle track.</li>
        <li>Many files are converted on your device, and are never uploaded.</li>
        <li>An upload and its result are deleted when you remove their row, or else after {retention}.</li>
      </ol>
      <h2>What does the work</h2>
      <p>
        Filewright builds on LibreOffice, FFmpeg, libvips, ImageMagick, MuPDF, Pandoc, calibre, fontTools and Chromium,
        among others. Two tools use AI: <Link to="/video-transcriber">transcription</Link> with the Whisper model, and{" "}
        <Link to="/pdf-ocr">text recognition</Link> with Tesseract. Both run on this service's own servers.
      </p>
      <h2>For developers</h2>
      <p>
        This site is made of the same widgets that you can <Link to="/docs/embedding">put on your own pages</Link>, and
        all that it does is open to your code through <Link to="/docs/sdk">the SDK</Link>. Filewright's own code has the
        MIT licence, and <Link to="/docs">the manual</Link> tells you how to host it.
      </p>
    </InformationPage>
  );
}
