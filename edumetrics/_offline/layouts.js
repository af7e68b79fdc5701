// On the website, a lab has a picture for a phone and a picture for a wide screen. Only one is in the page at a time.

// `prepare` receives the wide picture once. `onSwap` is called whenever the lab gets its other picture and frames.
export function followScreenWidth(lab, prepare, onSwap) {
  const other = lab.querySelector("template[data-frames]");
  if (!other) return;
  const wideScreen = matchMedia("(width >= 800px)"); // on a narrower screen, the wide picture's text would be too small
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
