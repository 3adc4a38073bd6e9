// Steps through a game. The shapes are SVG that the server has already escaped.

const element = (id) => document.getElementById(id);
const packed = Uint8Array.from(atob(element("frames").textContent), (letter) => letter.charCodeAt(0));
const unpacked = new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")));
const { shapes, panels, steps, width } = await unpacked.json();
const notes = [...document.querySelectorAll("[data-step]")];
const slider = element("step");

function picture([title, height, parts]) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.ariaLabel = title;
  svg.innerHTML = parts.map((part) => shapes[part]).join("");
  return svg;
}

function go(step) {
  slider.value = step;
  const [when, words, stacks] = steps[slider.valueAsNumber];
  element("told").textContent = `${when}. ${words}`;
  const here = notes.filter((note) => note.dataset.step === slider.value);
  element("note")?.replaceChildren(here.map((note) => note.lastChild.textContent).join(" "));
  element("boards").replaceChildren(
    ...stacks.map((stack) => {
      const column = document.createElement("div");
      column.append(...stack.map((panel) => picture(panels[panel])));
      return column;
    }),
  );
}

const now = () => slider.valueAsNumber;
const endsRound = (at) => steps[at][0] !== steps[at + 1]?.[0];
element("back").onclick = () => go(now() - 1);
element("on").onclick = () => go(now() + 1);
element("back-round").onclick = () => go(steps.findLastIndex((_, at) => at < now() && endsRound(at)));
element("on-round").onclick = () => go(steps.findIndex((_, at) => at >= Math.min(now() + 1, steps.length - 1) && endsRound(at)));
element("on-note")?.addEventListener("click", () => go((notes.find((note) => note.dataset.step > now()) ?? notes[0]).dataset.step));
const show = (step) => () => {
  go(step);
  scrollTo(0, 0);
};
for (const note of notes) note.firstChild.onclick = show(note.dataset.step);
const made = (tag, properties) => Object.assign(document.createElement(tag), properties);
steps.forEach(([when, words], step) => {
  const line = element("moves").appendChild(made("li"));
  if (when !== steps[step - 1]?.[0]) line.append(made("h3", { textContent: when }));
  line.append(made("button", { textContent: words, onclick: show(step) }));
});
slider.oninput = () => go(now());
document.addEventListener("keydown", ({ key, target }) => {
  if (target !== slider) element({ ArrowLeft: "back", ArrowRight: "on" }[key])?.click();
});
element("stepper").hidden = false;
go(0);
