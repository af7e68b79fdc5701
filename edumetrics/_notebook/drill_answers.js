// Judges what was typed in a drill's box. practice/answer_boxes.py does the same, and a test compares the two.
const EXACT = 9;
const NOISE = 1e-11;
const NUMBER = String.raw`([1-9]\d{0,2}(?:[ ,]\d{3})+|\d+[.,]?\d*|[.,]\d+)`;
const ANSWER = new RegExp(`^(-?)£? ?${NUMBER} ?(?:(%)|/ ?${NUMBER})?$`);
const THOUSANDS = /^[1-9]\d{0,2}([ ,]\d{3})+$/;

const rounded = (value, places) => Number(value.toFixed(places));

export function judgeBox(box, typed, messages) {
  const number = readNumber(box, typed);
  if (!number) return { verdict: "Not attempted", text: messages[typed.trim() ? "unreadable" : "empty"] };
  if (matches(box, number, box.right)) return { verdict: "Correct", text: "" };
  const mistake = box.mistakes.find(({ gives }) => matches(box, number, gives));
  if (mistake) return { verdict: "Not yet", text: mistake.advice };
  if (box.is_share && number.value > 1) return { verdict: "Not attempted", text: messages.above_one };
  const isClose = box.places && Math.abs(number.value - box.right) < 10 ** -box.places - NOISE;
  const isTooShort = box.places && Math.abs(number.value - rounded(box.right + NOISE, box.places - 1)) < NOISE;
  return { verdict: "Not yet", text: isClose || isTooShort ? `${messages.close} ${box.hint}` : box.hint };
}

function readNumber(box, typed) {
  let text = typed.normalize("NFKC").replaceAll("−", "-").trim().replace(/\s+/g, " ");
  if (box.right >= 1000) text = text.replace(/^(£?\d{1,3})\.(\d{3})$/, "$1$2");
  const found = text.match(ANSWER);
  if (!found) return null;
  const [, sign, digits, percent, denominator] = found;
  const divisor = percent ? 100 : toNumber(denominator ?? "1", true);
  if (divisor === 0 || (percent && !box.is_share)) return null;
  const value = ((sign ? -1 : 1) * toNumber(digits, denominator || box.places === 0)) / divisor;
  let places = denominator ? EXACT : box.places;
  while (places < EXACT && Math.abs(rounded(value, places) - value) >= 1e-12) places += 1;
  return { value, places };
}

function matches(box, { value, places }, target) {
  const lastPlace = 10 ** -places;
  const shortfall = Math.abs(target) - Math.abs(value);
  const isCutOff = places > box.places && value * target > 0 && shortfall > 0 && shortfall < lastPlace - NOISE;
  return isCutOff || Math.abs(value - target) <= lastPlace / 2 + NOISE;
}

function toNumber(digits, allowThousands) {
  const hasThousands = THOUSANDS.test(digits) && (allowThousands || digits.length > "999,999".length);
  return Number(digits.replaceAll(" ", "").replaceAll(",", hasThousands ? "" : "."));
}
