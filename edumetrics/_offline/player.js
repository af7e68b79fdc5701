// Plays a lab's recorded frames, on a page with no Python.
import { placeOf } from "../_frames/dragging.js";
import { addDragging, addDraggingAndButtons, setupOf } from "../_frames/lab.js";
import { painter, setText, showStatus } from "../_frames/painting.js";
import { followScreenSize, keepControlsInView } from "./layouts.js";
import { followPointer, placeOnTrack, repeatWhileHeld } from "./sliders.js";
import { renderFrame } from "./renderers.js";

const unzipped = {}; // by address, since two labs may have the same frames

async function unzip(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).json();
}

async function unpack(addresses) {
  const statuses = addresses.statuses ? (unzipped[addresses.statuses] ??= await unzip(addresses.statuses)) : {};
  const address = addresses.frames;
  const stored = (unzipped[address] ??= await unzip(address));
  if (address !== addresses.frames) return unpack(addresses); // the lab changed its layout in the meantime
  if (stored.renderer) return { frameAt: (places) => renderFrame(stored, places) };
  const { grid, frames, pieces } = stored;
  function frameAt(places) {
    if (!(places in frames)) return null;
    const goal = statuses[places] ?? "";
    const [[summary], ...panels] = frames[places].map((numbers) => numbers.map((number) => pieces[number]));
    return { summary, goal, panels: panels.map(([still, description, ...rest]) => ({ still, description, moving: rest.join("") })) };
  }
  return { grid, frameAt };
}

// Tells `onFrame` of each frame shown. The wide picture is used only on a screen at least `minHeightForWide` pixels high.
// Returns functions that get and set the settings, which the website uses for links.
export function playRecording(lab, { onFrame, minHeightForWide = 0 } = {}) {
  const setup = setupOf(lab);
  const paint = painter(lab);
  const read = () => inputs.map((input, at) => (setup.controls[at].uneven ? setup.controls[at].stops[input.value] : +input.value));
  const rows = [...lab.querySelectorAll(".edumetrics-control")];
  const names = rows.map((each) => each.querySelector("input").name);
  const inputs = names.map((name) => lab.elements[name]);
  const readouts = rows.map((each) => each.querySelector(".edumetrics-readout"));
  const waiting = lab.querySelector(".edumetrics-loading");
  const getSettings = () => Object.fromEntries(read().map((setting, at) => [names[at], setting]));
  const setSettings = (given) => write(setup.controls.map(({ stops }, at) => stops[placeOf(stops, given[names[at]] ?? setup.start[at])]));
  let recording, isLoading, direction;

  function set(state) {
    inputs.forEach((input, at) => {
      const { stops, uneven } = setup.controls[at];
      const value = uneven ? placeOf(stops, state[at]) : state[at];
      if (+input.value !== value) input.value = value;
      if (input.type !== "range") return;
      const text = uneven ? String(state[at]) : state[at].toFixed(input.dataset.places);
      if (input.ariaValueText !== text) input.ariaValueText = text;
      setText(readouts[at], text);
    });
  }

  // A state that was not stored moves to the nearest that was. An arrow key still gets its control one stop further.
  function write(state, pushed) {
    set(state);
    if (!recording) {
      showStatus(lab, { behind: state.join() !== setup.start.join() });
      return load();
    }
    let places = state.map((setting, at) => placeOf(setup.controls[at].stops, setting));
    let frame = recording.frameAt(places);
    if (!frame) {
      places = places.map((place, at) => {
        const onward = recording.grid[at].filter((kept) => inputs[at] !== pushed || (kept - place) * direction >= 0);
        return onward[placeOf(onward, place)];
      });
      set(places.map((place, at) => setup.controls[at].stops[place]));
      frame = recording.frameAt(places);
    }
    const problem = frame.panels.length ? "" : frame.summary; // a custom lab's function raised an error here
    if (!problem) paint(frame);
    showStatus(lab, { behind: Boolean(problem), problem });
    onFrame?.(getSettings());
  }

  async function load() {
    if (isLoading) return;
    [isLoading, waiting.hidden] = [true, false];
    try {
      recording = await unpack(lab.dataset);
      lab.classList.add("live");
      write(read());
    } catch {
      const problem =
        location.protocol === "file:" && !lab.dataset.frames.startsWith("data:")
          ? "The sliders need this page to come from a web server, and it was opened as a file."
          : "This lab could not be loaded, so its picture has not moved. Move a control to try again.";
      showStatus(lab, { behind: true, problem });
      isLoading = false;
    }
    waiting.hidden = true;
  }

  function loadAgain() {
    if (!recording) return;
    recording = isLoading = null;
    lab.classList.remove("live");
    showStatus(lab, { behind: true });
    load();
  }

  lab.addEventListener("keydown", ({ key }) => (direction = /Right|Up/.test(key) - /Left|Down/.test(key)));
  lab.addEventListener("input", (event) => {
    write(read(), direction && event.target);
    direction = 0;
  });
  inputs.forEach((input, at) => {
    if (input.type !== "range") return;
    const { stops } = setup.controls[at];
    const moveTo = (place) => place in stops && write(read().with(at, stops[place]), direction && input);
    followPointer(input.parentNode, (share, length) => {
      direction = 0;
      moveTo(placeOnTrack(setup.controls[at], share, length));
    });
    for (const button of input.closest("div").querySelectorAll("button")) {
      repeatWhileHeld(button, () => moveTo(placeOf(stops, read()[at]) + (direction = +button.value)));
    }
  });
  addDraggingAndButtons(lab, setup, read, write);
  keepControlsInView(lab);
  followScreenSize(lab, minHeightForWide, (picture) => addDragging(picture, setup.controls, read, write), loadAgain);
  new IntersectionObserver((seen) => seen.at(-1).isIntersecting && load(), { rootMargin: "200px" }).observe(lab);
  return { getSettings, setSettings };
}
