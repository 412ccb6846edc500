// Where a cloud drive's sign-in ends. Hands the answer to the page that opened this window.
const answer = Object.fromEntries(new URLSearchParams(`${location.search.slice(1)}&${location.hash.slice(1)}`));
history.replaceState(null, "", location.pathname);

const site = /~(https?:\/\/[\w.:[\]-]+)$/.exec(answer.state ?? "")?.[1];

/** @returns {void} */
function handOver() {
  opener.postMessage(answer, site);
  close();
}

if (opener && site) {
  if (site === location.origin || answer.error) {
    handOver();
  } else {
    // Any site can start a sign-in in this server's name, and a drive does not ask a user twice.
    document.getElementById("site").textContent = site;
    document.getElementById("done").hidden = true;
    document.getElementById("question").hidden = false;
    document.getElementById("allow").addEventListener("click", handOver);
    document.getElementById("refuse").addEventListener("click", () => close());
  }
}
