// A lab in a notebook. Its picture follows the ipywidgets controls, with frames from the kernel.
import { placeOf } from "../_frames/dragging.js";
import { addDraggingAndButtons, setupOf } from "../_frames/lab.js";
import { painter, showStatus } from "../_frames/painting.js";
import { labelControls } from "./control_labels.js";
import { frameSupply } from "./fetching.js";
import { whenPlacedIn } from "./placement.js";

const STEPS_AHEAD = 200; // steps on either side that are fetched ahead
const NO_ANSWER =
  "Python is not answering, so this lab cannot draw new pictures. If a cell is running, wait for it to finish. If no cell " +
  "is running, the kernel has stopped. Choose Kernel ▸ Restart Kernel and Run All Cells (on Colab, Runtime ▸ Run all).";

// A slider may give 0.30000000000000004 for its stop at 0.3.
function withoutNoise(setting, stops) {
  const stop = stops[placeOf(stops, setting)];
  return Math.abs(stop - setting) < (stops[1] - stops[0]) * 1e-6 ? stop : setting;
}

// Colab's sliders can stop at 98.99999999999999, which is not the index of any option.
function roundPositions(box) {
  for (const slider of box.querySelectorAll(".edumetrics-uneven .noUi-target")) {
    slider.noUiSlider.updateOptions({ format: { from: Number, to: Math.round } });
  }
}

function runLive(lab, model, widgets, setup) {
  const { controls } = setup;
  const paint = painter(lab);
  const supply = frameSupply(model, onReply);
  const optionsOf = (at) => widgets[at].get("_options_labels").map(Number); // of a slider with uneven steps
  const read = () =>
    controls.map(({ trait, stops, uneven }, at) =>
      uneven ? optionsOf(at)[Math.round(widgets[at].get(trait))] : withoutNoise(widgets[at].get(trait), stops),
    );
  let shown = setup.start.join();
  let lastTouched = 0; // the index of a control
  let isWriting, isOnScreen, isWaiting, aheadTimer, pingTimer, shownWhenAsked;

  function show(frame) {
    if (!frame.error) paint(frame);
    shown = frame.error ? "" : frame.state.join();
  }

  // Shows the frame for the controls' state if it is here, and says whether it still has to be fetched.
  function refresh() {
    const key = read().join();
    const frame = supply.frames.get(key);
    if (frame && key !== shown) show(frame);
    showStatus(lab, { behind: key !== shown, problem: frame?.error ?? (supply.silent ? NO_ANSWER : "") });
    isWaiting = !frame && key !== shown;
    return isWaiting;
  }

  function fetchNow() {
    if (supply.isAsking("now")) return;
    shownWhenAsked = shown;
    supply.ask("now", [read()]);
  }

  function moved() {
    if (isWriting) return;
    if (refresh()) fetchNow();
    fetchAheadIn(150);
    // Frames that are already here would hide a kernel that has gone, so check on it when the moves pause.
    clearTimeout(pingTimer);
    pingTimer = setTimeout(() => supply.isAsking("now") || supply.ask("now", []), 700);
  }

  function onReply({ kind, frames }) {
    // During a drag, a late frame is better than none, unless a newer one is already showing.
    if (kind === "now" && frames.length && isWaiting && shown === shownWhenAsked) show(frames[0]);
    if (refresh() && !supply.silent) fetchNow();
    if (kind === "now") fetchAheadIn(150);
    else if (!frames.length) fetchAheadIn(500); // a cell is running
    else if (!aheadTimer) fetchAhead();
  }

  function fetchAheadIn(milliseconds) {
    clearTimeout(aheadTimer);
    aheadTimer = setTimeout(() => {
      aheadTimer = null;
      fetchAhead();
    }, milliseconds);
  }

  function fetchAhead() {
    if (!isOnScreen || document.hidden || supply.silent || supply.isAsking("now") || supply.isAsking("ahead")) return;
    const [state, { stops }] = [read(), controls[lastTouched]];
    const here = placeOf(stops, state[lastTouched]);
    const outwards = Array.from({ length: 2 * STEPS_AHEAD + 1 }, (_, turn) => here + Math.ceil(turn / 2) * (-1) ** turn);
    const states = outwards.filter((place) => place in stops).map((place) => state.with(lastTouched, stops[place]));
    const missing = states.filter((each) => !supply.frames.has(each.join()));
    if (missing.length) supply.ask("ahead", missing.slice(0, 30));
  }

  function write(state) {
    isWriting = true;
    widgets.forEach((widget, at) => widget.set(controls[at].trait, controls[at].uneven ? placeOf(optionsOf(at), state[at]) : state[at]));
    isWriting = false;
    moved();
    for (const widget of widgets) widget.save_changes();
  }

  const listener = {};
  const box = lab.querySelector(".edumetrics-controls");
  widgets.forEach((widget, at) => {
    function onChange() {
      lastTouched = at;
      moved();
    }
    widget.on(`change:${controls[at].trait}`, onChange, listener);
    widget.on("comm_live_update", () => widget.comm_live || supply.giveUp(), listener);
  });
  for (const approach of ["focusin", "pointerover"]) {
    box.addEventListener(approach, (event) => {
      const at = [...box.children].findIndex((control) => control.contains(event.target));
      if (at < 0 || at === lastTouched) return;
      lastTouched = at;
      fetchAheadIn(0);
    });
  }
  const wake = () => fetchAheadIn(150);
  const watcher = new IntersectionObserver((entries) => {
    isOnScreen = entries.at(-1).isIntersecting;
    wake();
  });
  watcher.observe(lab);
  document.addEventListener("visibilitychange", wake);
  lab.querySelector(".edumetrics-top").append(lab.querySelector(".edumetrics-buttons"));
  addDraggingAndButtons(lab, setup, read, write);
  roundPositions(box);
  labelControls(box);
  onReply({ kind: "now", frames: [] }); // the controls may have moved before this view was made
  return () => {
    isOnScreen = false;
    watcher.disconnect();
    document.removeEventListener("visibilitychange", wake);
    for (const widget of widgets) widget.off(null, null, listener);
  };
}

async function render({ model, el }) {
  el.classList.add("edumetrics-view");
  el.innerHTML = model.get("html");
  const widgets = await Promise.all(model.get("control_ids").map((id) => model.widget_manager.get_model(id)));
  return whenPlacedIn(".edumetrics-lab", el, (lab) => runLive(lab, model, widgets, setupOf(el)));
}

export default { render };
