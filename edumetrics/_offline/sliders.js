// Plain sliders that suit a finger.
import { isSideways } from "../_frames/dragging.js";

// A browser's own slider jumps to a finger that only meant to scroll, so the track around it takes the pointer.
export function followPointer(track, moveTo) {
  const THUMB = 16;
  let landed, isSliding;
  function follow(event) {
    const { left, width } = track.getBoundingClientRect();
    moveTo(Math.min(1, Math.max(0, (event.clientX - left - THUMB / 2) / (width - THUMB))), width - THUMB);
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

// The stop that lies this share of the way along a track of `length` pixels. If the stops are too close together to
// aim at, dragging goes to round values only, and the − and + buttons reach the others.
export function placeOnTrack({ stops, uneven }, share, length) {
  const [MIN_PIXELS, last] = [2.5, stops.length - 1];
  if (uneven || share % 1 === 0) return Math.round(share * last);
  const multiple = [1, 2, 5, 10, 20, 50].find((each) => (each * length) / last >= MIN_PIXELS) ?? 100;
  const first = Math.round(stops[0] / (stops[1] - stops[0]));
  return Math.min(last, Math.max(0, multiple * Math.round((first + share * last) / multiple) - first));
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
