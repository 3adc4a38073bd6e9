// What a thing does, beside the pointer or the focus. A finger cannot hover, so its tap asks first and offers the move.

const GAP = 8; // pixels
const tip = document.getElementById("tip");
let pointer = "mouse";

export const isTouch = () => pointer !== "mouse";

export function hideTip() {
  tip.hidden = true;
}

function part(tag, textContent, more) {
  return Object.assign(document.createElement(tag), { textContent, ...more });
}

function showTip(thing, offersMove) {
  if (!thing) return hideTip();
  const { title, tip: text, choice } = thing.dataset;
  tip.replaceChildren(part("b", title), part("p", text));
  if (offersMove && choice) tip.appendChild(part("button", "Play this", { className: "primary" })).dataset.choice = choice;
  tip.hidden = false;
  const at = thing.getBoundingClientRect();
  const { width, height } = tip.getBoundingClientRect();
  const side = thing.closest("#turn")?.getBoundingClientRect().right + GAP; // so that it hides no other choice
  const beside = side + width < innerWidth;
  const left = beside ? side : at.left + at.width / 2 - width / 2;
  const top = beside ? at.top : at.top > height + 2 * GAP ? at.top - height - GAP : at.bottom + GAP;
  tip.style.left = `${Math.max(GAP, Math.min(left, document.documentElement.clientWidth - width - GAP))}px`;
  tip.style.top = `${Math.max(GAP, Math.min(top, innerHeight - height - GAP))}px`;
}

const explained = ({ target }) => target.closest?.("[data-title]");

document.addEventListener("pointerdown", ({ pointerType, target }) => {
  pointer = pointerType;
  if (!tip.contains(target)) hideTip();
});
document.addEventListener("pointermove", (event) => event.pointerType === "mouse" && showTip(explained(event)));
document.addEventListener("focusin", (event) => event.target.matches(":focus-visible") && showTip(explained(event)));
document.addEventListener("click", (event) => isTouch() && showTip(event.target.closest("#boards [data-title]"), true));
document.addEventListener("keydown", ({ key }) => key === "Escape" && hideTip());
document.addEventListener("scroll", hideTip);
