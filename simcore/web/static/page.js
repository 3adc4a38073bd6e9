// Every button is a plain form. This only sends it without leaving the page, so that the scrolling and the focus stay.

import { fitToScreen } from "./phone.js";
import { hideTip, isTouch } from "./tips.js";

const GONE = "simcore does not answer. Start it again, and pick this game from the saved games.";
const DOUBLE_CLICK = 500; // milliseconds
const GLANCE = 200; // what is shown for less has not been seen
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

// The focus goes to the question, and never stays on a button, where the next Enter would press it unasked.
async function show(address, options, field) {
  if (busy) return;
  busy = true;
  document.body.ariaBusy = "true";
  try {
    const [page, response] = await fetched(address, options, "page");
    const sameKind = page.querySelector("main").className === document.querySelector("main").className;
    hideTip();
    document.getElementById("page").replaceWith(page);
    if (response.ok) history.replaceState(null, "", response.url);
    if (!sameKind || page.querySelector("header + .message")) scrollTo(0, 0);
    else if (!page.querySelector("#log .fresh")) page.querySelector(".spot")?.scrollIntoView({ block: "nearest" });
    fitToScreen();
    document.getElementById(field ?? "prompt")?.focus({ preventScroll: true });
  } catch (error) {
    complain(error instanceof TypeError ? GONE : error.message);
  } finally {
    busy = false;
    document.body.ariaBusy = "false";
  }
}

// A double click or tap would end on the next position, so the place of the first is covered for a moment.
async function covered(click, showing) {
  const cover = Object.assign(document.createElement("div"), { className: "cover" });
  Object.assign(cover.style, { left: `${click.clientX}px`, top: `${click.clientY}px` });
  document.body.append(cover);
  await showing;
  setTimeout(() => cover.remove(), Math.max(GLANCE, click.timeStamp + DOUBLE_CLICK - performance.now()));
}

const choices = () => [...document.querySelectorAll("#choices button")];
let lastClick = null; // null if it came from the keyboard

document.addEventListener("click", (event) => {
  if (event.isTrusted) lastClick = event.detail ? event : null;
  const { choice } = event.target.dataset;
  if (event.detail > 1 && (choice || event.target.closest("button")?.form)) event.preventDefault();
  else if (choice && !(isTouch() && event.target.matches(".spot"))) choices().find(({ value }) => value === choice).click();
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const body = new URLSearchParams(new FormData(event.target, event.submitter));
  const showing = show(event.target.action, { method: "POST", body });
  if (lastClick) covered(lastClick, showing);
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-redraws]")) show(`new?${new URLSearchParams(new FormData(target.form))}`, {}, target.id);
});

for (const kind of ["mouseover", "focusin"]) {
  document.addEventListener(kind, ({ target }) => {
    const choice = target.closest("#choices button")?.value;
    for (const spot of document.querySelectorAll(".spot")) spot.classList.toggle("lit", spot.dataset.choice === choice);
  });
}

document.addEventListener("keydown", (event) => {
  lastClick = null;
  if (event.key === "Escape") document.getElementById("saving")?.removeAttribute("open");
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input:not(#explain), select")) return;
  const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
  if (step && event.target.closest("#turn") && choices().length) {
    event.preventDefault();
    const at = choices().indexOf(event.target);
    choices().at(at < 0 ? Math.min(step, 0) : (at + step) % choices().length).focus();
  }
  if (!event.repeat) document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`)?.click();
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

fitToScreen();
document.getElementById("prompt")?.focus({ preventScroll: true });
followReview();
