// @ts-check
// Notices a download that has stopped without failing, which a browser may wait on for minutes.

const STALL_MS = 15_000;

/**
 * Return a watch that calls `onStall` when it has `heard` nothing for a while, until its `stop`.
 * @param {() => void} onStall
 */
export function stallWatch(onStall) {
  let timer = 0;
  const stop = () => clearTimeout(timer);
  const heard = () => {
    stop();
    timer = setTimeout(onStall, STALL_MS);
  };
  return { heard, stop };
}
