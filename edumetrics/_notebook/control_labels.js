// ipywidgets gives its sliders no name and no exact value, and its switches no state. Python cannot set these.
export function labelControls(box) {
  function addLabels() {
    for (const control of box.querySelectorAll(".widget-slider, .widget-toggle-buttons")) {
      const name = control.querySelector(".widget-label").textContent.trim();
      const readout = control.querySelector(".widget-readout");
      const handle = control.querySelector(".noUi-handle"); // which gives 0.08 as 0.1, or an option as its index
      if (handle) Object.assign(handle, { ariaLabel: name, ariaValueText: readout.textContent });
      if (handle && !control.matches(".edumetrics-uneven")) handle.ariaValueNow = readout.textContent.replace("−", "-");
      const bare = control.querySelector(".ui-slider-handle"); // in ipywidgets 7
      if (bare) Object.assign(bare, { role: "slider", ariaLabel: name, ariaValueNow: readout.textContent });
      if (readout) Object.assign(readout, { role: "textbox", ariaLabel: `${name}, as a number` });
      else Object.assign(control, { role: "group", ariaLabel: name });
    }
    for (const button of box.querySelectorAll(".widget-toggle-button")) {
      button.ariaPressed = button.classList.contains("mod-active");
    }
  }
  addLabels();
  new MutationObserver(addLabels).observe(box, { subtree: true, childList: true, attributeFilter: ["class"] });
}
