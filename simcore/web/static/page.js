// Every button is a plain form. This only sends it without leaving the page, so that the scrolling and the focus stay.
"use strict";

const GONE = "simcore does not answer. Start it again, and pick this game from the saved games.";
let busy = false;

function complain(words) {
  const message = Object.assign(document.createElement("p"), { className: "message error", role: "alert" });
  message.textContent = words;
  document.querySelector(".message")?.remove();
  document.querySelector("header").after(message);
  message.scrollIntoView({ block: "center" });
}

async function fetched(address, options, id) {
  const response = await fetch(address, options);
  const text = await response.text();
  const part = new DOMParser().parseFromString(text, "text/html").getElementById(id);
  if (!part) throw new Error(text);
  return [part, response];
}

async function show(address, options, focus) {
  if (busy) return;
  busy = true;
  document.body.ariaBusy = "true";
  try {
    const [page, response] = await fetched(address, options, "page");
    const sameKind = page.querySelector("main").className === document.querySelector("main").className;
    document.getElementById("page").replaceWith(page);
    if (response.ok) history.replaceState(null, "", response.url);
    if (!sameKind || page.querySelector("header + .message")) scrollTo(0, 0);
    else if (!focus) (page.querySelector("#log:has(.fresh)") ?? page.querySelector(".spot"))?.scrollIntoView({ block: "nearest" });
    (page.querySelector(`[id="${focus}"]:enabled`) ?? page.querySelector("#prompt"))?.focus({ preventScroll: true });
  } catch (error) {
    complain(error instanceof TypeError ? GONE : error.message);
  } finally {
    busy = false;
    document.body.ariaBusy = "false";
  }
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const body = new URLSearchParams(new FormData(event.target, event.submitter));
  show(event.target.action, { method: "POST", body }, event.submitter?.id);
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-redraws]")) show(`new?${new URLSearchParams(new FormData(target.form))}`, {}, target.id);
});

const choices = () => [...document.querySelectorAll("#choices button")];

document.addEventListener("click", ({ target }) => {
  if (target.matches(".spot")) choices().find((button) => button.value === target.dataset.choice).click();
});

for (const kind of ["mouseover", "focusin"]) {
  document.addEventListener(kind, ({ target }) => {
    const choice = target.closest("#choices button")?.value;
    for (const spot of document.querySelectorAll(".spot")) spot.classList.toggle("lit", spot.dataset.choice === choice);
  });
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.getElementById("saving")?.removeAttribute("open");
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
  const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
  if (step && event.target.closest("#turn") && choices().length) {
    event.preventDefault();
    const at = choices().indexOf(event.target);
    choices().at(at < 0 ? Math.min(step, 0) : (at + step) % choices().length).focus();
  }
  document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`)?.click();
});

async function followReview() {
  const running = document.querySelector("#review[data-running]");
  try {
    running?.replaceWith((await fetched("review", {}, "review"))[0]);
  } catch {
    delete running.dataset.running;
    if (running.isConnected) running.textContent = "The review has stopped. Reload the page to see why.";
  }
  setTimeout(followReview, 500);
}

followReview();
