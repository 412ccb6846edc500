import type { ReactElement } from "react";
import { useRetention } from "../components/useRetention.ts";
import { InformationPage } from "../legal/InformationPage.tsx";
import { WhereChoice } from "../legal/WhereChoice.tsx";
import { Link } from "../routing/Link.tsx";

export default function PrivacyPage(): ReactElement {
  const retention = useRetention();
  return (
    <InformationPage
      title="Privacy Policy"
      lead="What runs where, what this service stores about you, and for how long."
    >
      <h2>What runs where</h2>
      <p>
        Much of the work is done in your browser: common pictures, sound and video, ZIP files, and merging, splitting,
        organizing, protecting and unlocking PDFs. Then neither the file nor its name is sent. The server is only asked
        what it could make of that format, such as PNG.
      </p>
      <p>
        A file is uploaded when only the server can do the job, as for office documents, text recognition and
        transcription, or when it does it better or clearly sooner. That also happens if the job fails on your device,
        and when you open a preview that your browser cannot draw. Each row says whether its file is on this device or
        has been uploaded.
      </p>
      <p>With “Never upload my files”, such a job stops with a message instead.</p>
      <WhereChoice />
      <h2>What is stored</h2>
      <table>
        <thead>
          <tr>
            <th>Data</th>
            <th>Why</th>
            <th>How long</th>
          </tr>
        </thead>
        <tbody>
          <tr>
            <td>Files that are converted on your device</td>
            <td>They are not sent</td>
            <td>Never stored on the server</td>
          </tr>
          <tr>
            <td>Uploads</td>
            <td>To convert them</td>
            <td>Until you remove them, or for {retention}</td>
          </tr>
          <tr>
            <td>An uploaded job's options, such as a password or the answers for a form</td>
            <td>To run the job</td>
            <td>Until the job ends</td>
          </tr>
          <tr>
            <td>Results of uploads</td>
            <td>For you to download</td>
            <td>For {retention}</td>
          </tr>
          <tr>
            <td>Without an account: an uploaded job's file name and IP address</td>
            <td>To run jobs in fair turns</td>
            <td>For {retention} after it ends</td>
          </tr>
          <tr>
            <td>Without an account: your IP address and the day's use</td>
            <td>To apply the daily allowance</td>
            <td>Until the day ends, in UTC</td>
          </tr>
          <tr>
            <td>
              With an account: e-mail address, name, photo link, sessions, API keys, and each job's file name, format,
              sizes and warnings
            </td>
            <td>To sign you in and show your dashboard</td>
            <td>Until you delete them</td>
          </tr>
          <tr>
            <td>With an account: the tool, format, sizes and time of a job on your device, but no file name</td>
            <td>To list it on your dashboard, at no credit</td>
            <td>Until you delete it</td>
          </tr>
          <tr>
            <td>Contact messages</td>
            <td>To answer you</td>
            <td>Until the operator deletes them</td>
          </tr>
        </tbody>
      </table>
      <p>The statistics on the home page are two totals of the server's jobs, and say nothing about any person.</p>
      <h2>In your browser</h2>
      <p>
        The site sets no cookies, shows no advertising and loads no tracking scripts. Your browser keeps your choice of
        theme and of where to convert, your session if you sign in, the names and settings of the files in an open tab,
        and the site's own code for use offline. A large result that was made on your device is kept in the browser's
        private storage until a few minutes after you remove it. If you close the tab first, it is deleted when you next
        convert here.
      </p>
      <h2>Who else sees data</h2>
      <ul>
        <li>Files go to no conversion or AI service, and no model is trained on them.</li>
        <li>A site whose address you give to a tool gets a request from your browser or from this server.</li>
        <li>
          A cloud drive or sign-in provider is contacted only when you choose it. A profile photo is loaded from the
          host that it links to.
        </li>
        <li>
          The operator may use other companies for hosting, storage, accounts and e-mail, and may keep access logs or
          backups there. Ask the operator which.
        </li>
      </ul>
      <h2>Your choices</h2>
      <p>
        You can see your data on your <Link to="/dashboard">dashboard</Link>, correct it in your{" "}
        <Link to="/profile">profile</Link>, and <Link to="/data-deletion">delete it</Link> yourself.
      </p>
    </InformationPage>
  );
}
