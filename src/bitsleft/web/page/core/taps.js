// A tap that redraws the page puts another control under the finger, which a double tap would press.

const [SOON_MS, NEAR_PIXELS] = [400, 30];

let first = null;

/** Return a click handler after which the second half of a double tap does nothing. */
export const once = (handler) => (event) => {
  first = event.detail ? event : null;
  handler(event);
};

function dropSecond(event) {
  if (!first || !event.detail) return;
  const near = Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY);
  if (event.timeStamp - first.timeStamp > SOON_MS || near > NEAR_PIXELS) return;
  event.preventDefault();
  event.stopPropagation();
}

for (const type of ["mousedown", "click"]) addEventListener(type, dropSecond, { capture: true });
