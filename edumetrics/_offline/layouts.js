// Fits a lab to the screen.

// Controls that stay in view make every move slower, so only a lab that is too tall for the screen gets them.
export function keepControlsInView(lab) {
  const [top, body] = [".edumetrics-top", ".edumetrics-body"].map((part) => lab.querySelector(part));
  const mark = () => lab.classList.toggle("edumetrics-tall", top.offsetHeight + body.offsetHeight > innerHeight);
  new ResizeObserver(mark).observe(lab);
  addEventListener("resize", mark);
}

// On the website, a lab has a picture for a phone and a picture for a wide screen. Only one is in the page at a time.
// `prepare` receives the wide picture once. `onSwap` is called whenever the lab gets its other picture and frames.
export function followScreenSize(lab, minHeight, prepare, onSwap) {
  const other = lab.querySelector("template[data-frames]");
  if (!other) return;
  const wideScreen = matchMedia(`(width >= 800px) and (height >= ${minHeight}px)`); // or the wide picture's text would be too small
  let spare = document.importNode(other.content.firstElementChild, true);
  prepare(spare);

  function swap() {
    const picture = lab.querySelector(".edumetrics-picture");
    picture.replaceWith(spare);
    spare = picture;
    [lab.dataset.frames, other.dataset.frames] = [other.dataset.frames, lab.dataset.frames];
    onSwap();
  }

  if (wideScreen.matches) swap();
  wideScreen.addEventListener("change", swap);
}
