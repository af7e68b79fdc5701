// Lets the reader drag a part of the picture, which moves the control that belongs to it.

// The index in `list` with the least `distance(index)`. A tie goes to the index closest to `from`.
function nearest(list, distance, from = 0) {
  const isNearer = (one, other) => (distance(one) - distance(other) || Math.abs(one - from) - Math.abs(other - from)) < 0;
  return list.reduce((best, _, place) => (isNearer(place, best) ? place : best), 0);
}

export const placeOf = (stops, setting) => nearest(stops, (place) => Math.abs(stops[place] - setting));

export const isSideways = (from, to) => Math.abs(to.clientX - from.clientX) > Math.max(4, Math.abs(to.clientY - from.clientY));

// A mouse may press anywhere on the axes. A finger must land on the draggable part (the handle), or the page scrolls.
// If the handle moves only sideways, a finger that starts by moving up or down also scrolls the page.
export function makeDraggable(panel, handles, controls, read, write) {
  const [left, top, right, bottom] = handles[0].box;
  const pointOf = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(panel.getScreenCTM().inverse());
  const onAxes = ({ x, y }) => left <= x && x <= right && top <= y && y <= bottom;
  const onHandle = (event) => event.target.matches(".edumetrics-grip");
  const placeNow = (handle) => placeOf(controls[handle.control].stops, read()[handle.control]);
  let offset = null; // from the pointer to the thing held, so that it does not jump
  let undecided = null; // where a finger landed that may yet scroll
  const mayScroll = handles.every((handle) => !handle.y);
  panel.classList.add("edumetrics-draggable");
  if (mayScroll) panel.style.touchAction = "pan-y pinch-zoom";

  function dragTo(event) {
    const [state, at] = [read(), pointOf(event)];
    for (const handle of handles) {
      const { stops } = controls[handle.control];
      const gap = (axis, place) => (handle[axis] ? handle[axis][place] - at[axis] - offset[axis] : 0);
      state[handle.control] = stops[nearest(stops, (place) => Math.hypot(gap("x", place), gap("y", place)), placeNow(handle))];
    }
    write(state);
  }

  panel.addEventListener("touchstart", (event) => offset && !mayScroll && event.preventDefault(), { passive: false });
  panel.addEventListener("pointerdown", (event) => {
    const at = pointOf(event);
    if (event.button || !(onHandle(event) || (event.pointerType === "mouse" && onAxes(at)))) return;
    event.preventDefault();
    panel.setPointerCapture(event.pointerId);
    panel.style.cursor = "grabbing";
    offset = { x: 0, y: 0 };
    undecided = mayScroll && event.pointerType !== "mouse" ? event : null;
    if (!onHandle(event)) return dragTo(event);
    for (const handle of handles) for (const axis of "xy") if (handle[axis]) offset[axis] = handle[axis][placeNow(handle)] - at[axis];
  });
  panel.addEventListener("pointermove", (event) => {
    if (undecided && isSideways(undecided, event)) undecided = null;
    if (!offset) panel.style.cursor = onHandle(event) ? "grab" : onAxes(pointOf(event)) ? "crosshair" : "";
    else if (!undecided) dragTo(event);
  });
  panel.addEventListener("lostpointercapture", () => {
    offset = null;
    panel.style.cursor = "";
  });
}
