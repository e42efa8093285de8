// Makes a double click one action. Its first click changes the page, so the second would land on whatever took that place.

const DOUBLE_MS = 500;
const REACH = { mouse: 6, finger: 24 };

/** @type {PointerEvent | undefined} */
let last;
let repeated = false;

/** @param {PointerEvent} a @param {PointerEvent} b */
const isNear = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) <= (b.pointerType === "mouse" ? REACH.mouse : REACH.finger);

/** Whether the latest press was the second of a double click or tap. */
export const isRepeat = () => repeated;

/** Swallows the second click on a button, unless it is marked data-repeats. */
export function ignoreDoubleClicks() {
  const first = { capture: true };
  addEventListener("pointerdown", (event) => {
    repeated = last !== undefined && event.timeStamp - last.timeStamp < DOUBLE_MS && isNear(last, event);
    last = event;
  }, first);
  addEventListener("pointermove", (event) => last && !isNear(last, event) && (last = undefined), first);
  addEventListener("click", (event) => {
    const byPointer = event.detail > 0;
    if (!repeated || !byPointer || !(event.target instanceof Element) || !event.target.closest("button:not([data-repeats]), dialog")) return;
    event.preventDefault();
    event.stopPropagation();
  }, first);
}
