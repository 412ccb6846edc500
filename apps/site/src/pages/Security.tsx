import type { ReactElement } from "react";
import { useRetention } from "../components/useRetention.ts";
import { InformationPage } from "../legal/InformationPage.tsx";
import { Link } from "../routing/Link.tsx";

export default function SecurityPage(): ReactElement {
  const retention = useRetention();
  return (
    <InformationPage title="Security" lead="How your files and your account are protected, and where that ends.">
      <h2>Files on your device</h2>
      <ul>
        <li>
          Your browser does many common jobs itself, and then the file is not sent. The{" "}
          <Link to="/privacy-policy">privacy policy</Link> says what runs where.
        </li>
        <li>The code for that comes only from this site, and runs in your browser's sandbox.</li>
        <li>A password that you enter for such a job stays on your device too.</li>
        <li>“Never upload my files” blocks every upload in this browser, and stops those that are under way.</li>
      </ul>
      <h2>Uploaded files</h2>
      <ul>
        <li>Uploads and results are deleted when you remove their row, or else after {retention}.</li>
        <li>A result has an address that cannot be guessed. Anyone with whom you share it can download the file.</li>
        <li>No other user can read, cancel or delete a job that you start while signed in.</li>
        <li>A file's password is encrypted while its job waits, is removed when the job ends, and is never logged.</li>
      </ul>
      <h2>The programs on the server</h2>
      <ul>
        <li>
          They run in a sandbox without a network, with limits on memory and time. A server that has no sandbox is
          reachable only from its own machine, unless its operator has chosen otherwise.
        </li>
        <li>Macros in documents never run, and nothing that an uploaded file links to is fetched.</li>
        <li>
          Tools that take a web address pass <Link to="/docs/url-guard">a guard</Link> that keeps them from private
          networks.
        </li>
      </ul>
      <h2>Your account</h2>
      <ul>
        <li>
          Passwords and API keys are stored only as hashes. A key is shown once, and you can revoke it at any time.
        </li>
        <li>Changing your password signs out your other sessions at once. API keys work until you revoke them.</li>
        <li>Changing your password or address, or deleting your account, needs your password or a new sign-in.</li>
        <li>Signing out removes your files and results from the page and from the storage of the browser.</li>
        <li>The server checks every permission itself.</li>
      </ul>
      <h2>What is not promised</h2>
      <p>
        A server has to read an uploaded file to convert it, so there is no end-to-end encryption, and its operator can
        reach files while they are stored. Filewright does not scan for viruses or encrypt stored files. HTTPS and disk
        encryption are up to the operator. For files that must not leave your hands, choose “Never upload my files”, or{" "}
        <Link to="/docs/self-hosting">host it yourself</Link>.
      </p>
      <p>If you find a weakness, please tell the operator before you publish it.</p>
    </InformationPage>
  );
}
