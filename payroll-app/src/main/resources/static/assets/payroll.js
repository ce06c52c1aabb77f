"use strict";

async function load(url, options) {
  const response = await fetch(url, options);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

// While a run is working, its page follows it. A failed poll is followed by the next.
async function follow() {
  if (!document.querySelector("[data-working]")) return;
  const page = await load(location.href).catch(() => null);
  if (page) document.querySelector("main").replaceWith(page.querySelector("main"));
  setTimeout(follow, 500);
}

// The roster form stays in place, so that the file that was previewed is the one that is imported.
function importRoster(form) {
  const show = content => document.getElementById("outcome").replaceChildren(...content);
  let attempt = 0;
  form.addEventListener("change", () => {
    attempt++;
    show([]);
  });
  form.addEventListener("submit", async event => {
    event.preventDefault();
    const mine = ++attempt;
    const body = new FormData(form, event.submitter);
    if (body.get("file").size > Number(form.dataset.mostBytes)) {
      return show(["The file is larger than 256 MB. Import it in parts."]);
    }
    show([document.createElement("progress")]);
    const page = await load(form.action, { method: "POST", body }).catch(() => null);
    const answer = page?.getElementById("outcome") ?? page?.querySelector("main");
    if (mine === attempt) show(answer ? answer.childNodes : ["The file could not be sent. Choose it again."]);
  });
}

setTimeout(follow, 200);
document.querySelectorAll("#roster").forEach(importRoster);
