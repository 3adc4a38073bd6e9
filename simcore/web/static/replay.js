// Steps through a game. The shapes are SVG that the server has already escaped.
"use strict";

const element = (id) => document.getElementById(id);
const { shapes, panels, steps, width } = JSON.parse(element("film").textContent);
const slider = element("step");

function picture([title, height, runs]) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.ariaLabel = title;
  svg.innerHTML = runs.flatMap((first, at) => (at % 2 ? [] : shapes.slice(first, first + runs[at + 1]))).join("");
  return svg;
}

function go(step) {
  slider.value = step;
  const [round, words, stacks] = steps[slider.valueAsNumber];
  element("told").textContent = `Round ${round}. ${words}`;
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
slider.oninput = () => go(now());
document.addEventListener("keydown", ({ key, target }) => {
  if (target !== slider) element({ ArrowLeft: "back", ArrowRight: "on" }[key])?.click();
});
element("stepper").hidden = false;
go(0);
