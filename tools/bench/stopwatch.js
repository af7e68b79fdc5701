// Times, inside the page, how long a picture takes to follow the reader.
const PICTURES = ".edumetrics-picture, .bench-label, .jupyter-widgets .jp-OutputArea";
let lastInput = 0;
for (const kind of ["keydown", "mouseup"]) addEventListener(kind, (event) => (lastInput = event.timeStamp), true);

const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

function nextPicture(within) {
  return new Promise((done) => {
    const picture = within.querySelector(PICTURES);
    const old = picture.querySelector("img");
    const watcher = new MutationObserver(() => {
      const image = picture.querySelector("img");
      if (old && (!image || image === old)) return;
      watcher.disconnect();
      done(image?.decode());
    });
    watcher.observe(picture, { childList: true, subtree: true, characterData: true, attributes: true });
  });
}

window.stopwatch = {
  // A page with no kernel draws during the input event, and a small step may leave its picture as it was.
  arm(within) {
    const input = () => new Promise((done) => within.addEventListener("input", done, { once: true }));
    this.result = (within.matches("form") ? input() : nextPicture(within)).then(painted).then(() => performance.now() - lastInput);
  },
  // Notes when each picture of a drag is painted.
  record(within) {
    this.recorder?.disconnect();
    this.times = [];
    this.recorder = new MutationObserver(async () => {
      await painted();
      this.times.push(performance.now());
    });
    this.recorder.observe(within.querySelector(PICTURES), { childList: true, subtree: true, characterData: true, attributes: true });
  },
  sinceLastInput() {
    return this.times.at(-1) - lastInput;
  },
  async cell() {
    const start = performance.now();
    await jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute({ code: "1 + 1" }).done;
    return performance.now() - start;
  },
  async move(within, times) {
    for (let move = 0; move < times; move++) {
      const next = nextPicture(within);
      const key = Math.floor(move / 100) % 2 ? "ArrowRight" : "ArrowLeft";
      within.querySelector(".noUi-handle").dispatchEvent(new KeyboardEvent("keydown", { key }));
      await next;
    }
  },
};
