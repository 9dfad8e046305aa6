// Makes a button's click from a finger's press. A browser sends no click of its own while another
// finger is down, or after a slip. Keyboards and screen readers still send theirs.

const DOUBLE_TAP_MS = 300;
const DOUBLE_TAP_PIXELS = 40;
const OWN_CLICK_MS = 500;

/** @type {Map<number, HTMLButtonElement>} */
const held = new Map();
/** @type {{button: HTMLButtonElement, event: PointerEvent, repeatable: boolean} | null} */
let latest = null;
let releasedAt = -Infinity;

/** The pad acts as it is touched. The others wait for the finger to lift, so a list can scroll. */
const isOnPad = (/** @type {Element} */ target) => target.closest("#pad") !== null;

/**
 * The second half of a double tap is dropped where it would do something that the first did not:
 * on a button that has just taken the first one's place, or as the next move of a replay.
 * @param {HTMLButtonElement} button
 * @param {PointerEvent} event
 */
function press(button, event) {
  if (latest && event.timeStamp - latest.event.timeStamp < DOUBLE_TAP_MS) {
    const moved = Math.hypot(event.clientX - latest.event.clientX, event.clientY - latest.event.clientY);
    const isNeighbour = latest.button.offsetParent !== null;
    if (button === latest.button ? !latest.repeatable : !isNeighbour && moved < DOUBLE_TAP_PIXELS) return;
  }
  latest = { button, event, repeatable: !button.closest(".replaying") };
  button.click();
}

addEventListener("pointerdown", (event) => {
  const button = /** @type {Element} */ (event.target).closest("button");
  if (!button || button.disabled || event.button !== 0) return;
  held.set(event.pointerId, button);
  if (isOnPad(button)) press(button, event);
});

addEventListener("pointerup", (event) => {
  const button = held.get(event.pointerId);
  held.delete(event.pointerId);
  if (!button) return;
  releasedAt = event.timeStamp;
  const isInside = button.contains(document.elementFromPoint(event.clientX, event.clientY));
  if (isInside && !isOnPad(button)) press(button, event);
});

addEventListener("pointercancel", (event) => held.delete(event.pointerId));

// A focus ring that stayed on the pad would give the pick away.
addEventListener("mousedown", (event) => isOnPad(/** @type {Element} */ (event.target)) && event.preventDefault());

addEventListener(
  "click",
  (event) => {
    const followsPress = event.detail > 0 && event.timeStamp - releasedAt < OWN_CLICK_MS;
    if (!followsPress || !(/** @type {Element} */ (event.target).closest("button"))) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
