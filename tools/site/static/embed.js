// Starts a lab on its own page. It stores nothing, because the page may be inside another site.
import { offerLink, readLink } from "./links.js";
import { playRecording } from "./player.js";

const SMALLEST_SCALE = 11.05 / 9; // so that the smallest text, of 9 points, still has 11 pixels
const card = document.querySelector("[data-lab]");
const player = playRecording(card.querySelector(".edumetrics-lab"), { minHeightForWide: 680 });

function followLink() {
  const { settings, message } = readLink(card);
  card.querySelector(".link-problem").textContent = message;
  player.setSettings(settings);
}

// Makes the picture as much shorter as it must be for the whole lab to fit. If its text would be too small, the page scrolls.
function fitPicture() {
  const panels = [...card.querySelectorAll(".edumetrics-picture > div > svg")];
  for (const panel of panels) panel.style.maxHeight = "";
  const excess = document.body.getBoundingClientRect().height - innerHeight;
  if (excess <= 0 || card.querySelector(".edumetrics-large")) return;
  const shareToFit = 1 - (excess + 2) / card.querySelector(".edumetrics-picture").offsetHeight;
  const share = Math.max(shareToFit, SMALLEST_SCALE / Math.min(...panels.map((panel) => panel.getScreenCTM().a)));
  const heights = panels.map((panel) => panel.getBoundingClientRect().height);
  panels.forEach((panel, at) => (panel.style.maxHeight = `${share * heights[at]}px`));
}

const fitSoon = () => requestAnimationFrame(fitPicture);
new ResizeObserver(fitSoon).observe(document.body);
new MutationObserver(fitSoon).observe(card.querySelector(".edumetrics-lab"), { attributeFilter: ["class"] }); // full screen
addEventListener("resize", fitSoon);
offerLink(card, player.getSettings);
addEventListener("hashchange", followLink);
followLink();
