// Plain sliders that suit a finger.
import { isSideways } from "../_frames/dragging.js";

// A browser's own slider jumps to a finger that only meant to scroll, so the track around it takes the pointer.
export function followPointer(track, moveTo) {
  const THUMB = 16;
  let landed, isSliding;
  function follow(event) {
    const { left, width } = track.getBoundingClientRect();
    moveTo(Math.min(1, Math.max(0, (event.clientX - left - THUMB / 2) / (width - THUMB))));
  }
  track.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    [landed, isSliding] = [event, event.pointerType === "mouse"];
    track.setPointerCapture(event.pointerId);
    if (!isSliding) return;
    event.preventDefault();
    track.firstElementChild.focus({ preventScroll: true, focusVisible: false });
    follow(event);
  });
  track.addEventListener("pointermove", (event) => {
    if (!landed) return;
    isSliding ||= isSideways(landed, event);
    if (isSliding) follow(event);
  });
  track.addEventListener("lostpointercapture", () => (landed = null));
  track.addEventListener("click", (event) => event.target === track && !isSliding && follow(event));
}

// One step for a tap, and many while the button is held.
export function repeatWhileHeld(button, step) {
  let timer, hasRepeated;
  function repeat() {
    hasRepeated = true;
    step();
    timer = setTimeout(repeat, 70);
  }
  button.addEventListener("pointerdown", (event) => {
    clearTimeout(timer);
    hasRepeated = false;
    if (!event.button) timer = setTimeout(repeat, 450);
  });
  for (const end of ["pointerup", "pointercancel", "pointerleave"]) button.addEventListener(end, () => clearTimeout(timer));
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  button.addEventListener("click", () => (hasRepeated ? (hasRepeated = false) : step()));
}
