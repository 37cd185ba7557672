import { byId } from "./view.js";

const DRAG_PIXELS = 8;

const compare = byId("compare");
let press = null;

export function moveDivider(percent) {
  byId("split").value = percent;
  compare.style.setProperty("--split", `${byId("split").value}%`);
}

function follow({ clientX }) {
  const { left, width } = compare.getBoundingClientRect();
  moveDivider((100 * (clientX - left)) / width);
}

// A finger that lands on the photo may be about to scroll, so only a tap or a sideways drag moves the divider.
compare.onpointerdown = (down) => {
  if (down.button === 0) {
    press = { x: down.clientX, y: down.clientY, dragging: down.pointerType === "mouse" };
    compare.setPointerCapture(down.pointerId);
  }
};
compare.onpointermove = (move) => {
  if (press) {
    press.dragging ||= Math.abs(move.clientX - press.x) > Math.max(DRAG_PIXELS, Math.abs(move.clientY - press.y));
    if (press.dragging) {
      follow(move);
    }
  }
};
compare.onpointerup = compare.onpointercancel = () => (press = null);
compare.onclick = (click) => {
  follow(click);
  byId("split").focus({ preventScroll: true });
};
byId("split").oninput = ({ target }) => moveDivider(target.value);
