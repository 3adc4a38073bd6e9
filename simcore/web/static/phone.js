// On a phone, the question, the choices and the mover's board share one screen.

const PHONE = matchMedia("(max-width: 790px)");
const READABLE = 0.85; // of a board's full size

export function fitToScreen() {
  const turn = document.getElementById("turn");
  const board = document.querySelector("#boards .own");
  if (!turn || !board) return;
  board.style.maxHeight = turn.dataset.packing = "";
  if (!PHONE.matches) return;
  const list = turn.querySelector(".scrolls");
  const room = () => innerHeight - turn.offsetHeight - 4;
  const { bottom, height } = board.getBoundingClientRect();
  // The choices are packed tighter to keep the latest moves in sight, and lose their details only to keep the board.
  const packings = { roomy: scrollY + bottom, dense: READABLE * height, names: 0, "names tiny": 0 };
  for (const [packing, wanted] of Object.entries(packings)) {
    turn.dataset.packing = packing;
    if (room() >= wanted && list.scrollHeight <= list.clientHeight) break;
  }
  board.style.maxHeight = `${room()}px`;
  if (!document.querySelector("header + .message")) scrollTo(0, scrollY + board.getBoundingClientRect().bottom - room());
}

PHONE.addEventListener("change", fitToScreen);
