// Makes a double click, or a held Enter, one action. The first press changes the page, so the next would land on whatever took that place.

const DOUBLE_MS = 500;
const REACH = { mouse: 6, finger: 24 };

/** @type {PointerEvent | undefined} */
let last;
let repeated = false;

/** @param {PointerEvent} a @param {PointerEvent} b */
const isNear = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) <= (b.pointerType === "mouse" ? REACH.mouse : REACH.finger);

/** Whether the latest press was the second of a double click or tap. */
export const isRepeat = () => repeated;

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** Swallows a second press that meets something else than the first did, or the same button unless that is marked data-repeats. */
export function ignoreRepeats() {
  const first = { capture: true };
  /** @type {Element | null} */
  let pressed = null;
  let stray = false;
  addEventListener("pointerdown", (event) => {
    const control = /** @type {Element} */ (event.target).closest("button, dialog");
    repeated = last !== undefined && event.timeStamp - last.timeStamp < DOUBLE_MS && isNear(last, event);
    stray = repeated && (control !== pressed || Boolean(control?.matches("button:not([data-repeats])")));
    last = event;
    if (stray) swallow(event);
    else pressed = control;
  }, first);
  addEventListener("pointermove", (event) => last && !isNear(last, event) && (last = undefined), first);
  addEventListener("click", (event) => stray && event.detail > 0 && swallow(event), first); // a key's click has no detail
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && swallow(event), first);
}
